#include "term/typing.h"

#include <string.h>

#define BROKEN_PASTE 5.0 /* its end mark is not coming */

static bool is_text(const struct token *key)
{
	return (uint8_t)key->bytes[0] >= ' ';
}

static bool ends_line(const struct token *key)
{
	return strchr("\n\r\003", key->bytes[0]) != NULL && key->bytes[0] != '\0';
}

void typing_add(struct typing *typing, const struct token *key, bool used, double now)
{
	bool under_way = now < typing->ends_at;
	bool by_hand = now - typing->last_key_at > NO_HAND;

	typing->last_key_at = now;
	typing->pasting = typing_is_paste(typing, now) || strcmp(key->bytes, PASTE_START) == 0;
	if (strcmp(key->bytes, PASTE_END) == 0)
		*typing = (struct typing){.is_burst = typing->is_burst,
		                          .ends_at = typing->is_burst ? now + REAL_PAUSE : 0};
	else if (typing->pasting)
		typing->ends_at = now + BROKEN_PASTE;
	else if (ends_line(key) && by_hand && !typing->is_burst)
		typing->ends_at = used ? 0 : now + NO_HAND;
	else if (typing->is_burst || under_way || (!used && is_text(key)))
		typing->ends_at = now + REAL_PAUSE;
}
