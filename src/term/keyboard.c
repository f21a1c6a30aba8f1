#include "term/keyboard.h"

#include <string.h>
#include <tickit.h>

#include "base/error.h"

static int on_key(TickitTerm *term, TickitEventFlags flags, void *info, void *user)
{
	const TickitKeyEventInfo *event = info;
	const struct key_binding *binding = key_find(event->str);
	struct keyboard *keyboard = user;

	(void)term;
	(void)flags;
	keyboard->found = binding != NULL ? binding->key : KEY_UNUSED;
	keyboard->named++;
	return 1;
}

/*
 * With no descriptors it can neither change the terminal nor query it. Every terminal sends
 * xterm's codes for the few keys that we use, and libtickit aborts on some other types.
 */
static void start(struct keyboard *keyboard)
{
	keyboard->term = tickit_term_build(&(struct TickitTermBuilder){.termtype = "xterm"});
	if (keyboard->term == NULL)
		error_fatal("libtickit cannot start; install terminfo for xterm (ncurses-base)");
	tickit_term_set_utf8(keyboard->term, true);
	tickit_term_bind_event(keyboard->term, TICKIT_TERM_ON_KEY, 0, on_key, keyboard);
}

/*
 * ASCII, and in a sequence nothing but numbers before the last byte: all our keys are like that.
 * libtermkey crashes on CSI + B, and takes the Linux console's function keys for letters.
 */
static bool is_plain(const struct token *token)
{
	if ((uint8_t)token->bytes[token->length - 1] >= 0x80)
		return false;
	return token->length <= 3 || strspn(token->bytes + 2, "0123456789;") == token->length - 3;
}

enum key keyboard_identify(struct keyboard *keyboard, const struct token *token)
{
	if (strcmp(token->bytes, "\033") == 0)
		return key_find("Escape")->key;
	if (!is_plain(token))
		return KEY_UNUSED;
	if (keyboard->term == NULL)
		start(keyboard);
	keyboard->named = 0;
	tickit_term_input_push_bytes(keyboard->term, token->bytes, token->length);
	if (keyboard->named == 1)
		return keyboard->found;
	/* It may be holding the bytes back for more, which would spoil the next key. */
	keyboard_free(keyboard);
	return KEY_UNUSED;
}

void keyboard_free(struct keyboard *keyboard)
{
	if (keyboard->term != NULL)
		tickit_term_unref(keyboard->term);
	keyboard->term = NULL;
}
