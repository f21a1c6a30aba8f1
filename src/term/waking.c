#include "term/waking.h"

#include "base/environment.h"
#include "base/maths.h"

#define SETTLING_TIME 0.5

enum { WAKING_DISTANCE = 3 };

void mouse_rest_reset(struct mouse_rest *rest, double now)
{
	*rest = (struct mouse_rest){.settles_at = now + SETTLING_TIME};
}

bool mouse_is_click(const struct token *report)
{
	return report->action == MOUSE_PRESS ||
	       (report->action >= MOUSE_RIGHT_PRESS && report->action <= MOUSE_OTHER_PRESS);
}

bool mouse_wakes(struct mouse_rest *rest, const struct token *report, double now)
{
	if (mouse_is_click(report))
		return true;
	if (report->col == MOUSE_NOWHERE)
		return false;
	if (!rest->is_known || now < rest->settles_at)
		*rest = (struct mouse_rest){rest->settles_at, true, report->col, report->row};
	return max_int(abs(report->col - rest->col), abs(report->row - rest->row)) >=
	       WAKING_DISTANCE;
}

/* From kitty's keyboard protocol. */
enum { CONTROL_BIT = 4, LOCK_BITS = 64 | 128, RELEASE_EVENT = 3 };
enum { CAPS_LOCK = 57358, NUM_LOCK = 57360, KEYPAD_ENTER = 57414 };
enum { FIRST_MODIFIER = 57441, LAST_MODIFIER = 57454 };

/* xterm sends CSI 27 ; modifiers ; code ~ */
enum { OTHER_KEY = 27 };

static enum stroke stroke_of_code(long code, long modifiers)
{
	static const char waking[] = "\r\n \033\003\004\032\034";

	if ((code >= CAPS_LOCK && code <= NUM_LOCK) ||
	    (code >= FIRST_MODIFIER && code <= LAST_MODIFIER))
		return STROKE_NONE;
	if ((modifiers & ~LOCK_BITS) == CONTROL_BIT && code >= '@' && code <= 'z')
		code &= 0x1f;
	return code == KEYPAD_ENTER ||
	                       (code > 0 && code <= ' ' && strchr(waking, (int)code) != NULL)
	               ? STROKE_WAKING
	               : STROKE_TYPING;
}

/* The sequence is CSI code[:other codes] [; modifiers + 1[:event] [; text]] and a final byte. */
enum stroke stroke_of(const char *key)
{
	if (strlen(key) == 1)
		return stroke_of_code((uint8_t)key[0], 0);
	if (!starts_with(key, "\033["))
		return strcmp(key, "\033OM") == 0 ? STROKE_WAKING : STROKE_TYPING;
	char final = key[strlen(key) - 1];
	const char *second = strchr(key, ';');
	char *rest = NULL;
	long code = strtol(key + 2, NULL, 10);
	long modifiers = second != NULL ? (strtol(second + 1, &rest, 10) & 0x1ff) - 1 : 0;

	if (rest != NULL && *rest == ':' && strtol(rest + 1, NULL, 10) == RELEASE_EVENT)
		return STROKE_NONE;
	if (final == '~' && code == OTHER_KEY && rest != NULL && *rest == ';')
		return stroke_of_code(strtol(rest + 1, NULL, 10), modifiers);
	return final == 'u' ? stroke_of_code(code, modifiers) : STROKE_TYPING;
}
