/* Whatever a terminal sent before, a reply and a key that follow must be understood. */
#include <stdlib.h>

#include "fuzz.h"
#include "term/keyboard.h"

static enum key feed(struct parser *parser, struct keyboard *keyboard, const uint8_t *at,
                     size_t size)
{
	const uint8_t *end = at + size;
	struct token token;
	enum key last = KEY_UNUSED;

	while (parser_next(parser, &at, end, &token)) {
		if (token.type == TOKEN_KEY)
			last = keyboard_identify(keyboard, &token);
		if (token.type == TOKEN_MOUSE &&
		    (token.col < MOUSE_NOWHERE || token.row < MOUSE_NOWHERE))
			abort();
	}
	return last;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const uint8_t ending[] = "\033[0np";
	struct parser parser = {0};
	struct keyboard keyboard = {0};

	feed(&parser, &keyboard, data, size);
	if (feed(&parser, &keyboard, ending, sizeof ending - 1) != KEY_PAUSE)
		abort();
	keyboard_free(&keyboard);
	return 0;
}
