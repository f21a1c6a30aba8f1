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
 * All our keys are one ASCII byte, or a sequence like CSI A. Nothing else is passed on, because
 * libtermkey crashes on some sequences, such as CSI + B and CSI ; u.
 */
static bool is_plain(const struct token *token)
{
	if (token->length == 1)
		return (uint8_t)token->bytes[0] < 0x80;
	return token->length == 3 && token->bytes[2] >= 'A' && token->bytes[2] <= 'Z';
}

enum key keyboard_identify(struct keyboard *keyboard, const struct token *token)
{
	if (strcmp(token->bytes, "\033") == 0)
		return key_find("Escape")->key;
	if (!is_plain(token))
		return KEY_UNUSED;
	if (keyboard->term == NULL)
		start(keyboard);
	keyboard->found = KEY_UNUSED;
	tickit_term_input_push_bytes(keyboard->term, token->bytes, token->length);
	return keyboard->found;
}

void keyboard_free(struct keyboard *keyboard)
{
	if (keyboard->term != NULL)
		tickit_term_unref(keyboard->term);
	keyboard->term = NULL;
}
