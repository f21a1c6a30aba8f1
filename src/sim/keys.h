/* The keys that motes uses, under the names that libtickit gives them. */
#ifndef MOTES_SIM_KEYS_H
#define MOTES_SIM_KEYS_H

#include <stdbool.h>

enum key {
	/* These shape the simulation, and are recorded. */
	KEY_NEXT_SCENE,
	KEY_PREVIOUS_SCENE,
	KEY_RESTART,
	KEY_AUTOPILOT,
	KEY_LEFT,
	KEY_RIGHT,
	KEY_UP,
	KEY_DOWN,
	KEY_BUTTON,
	KEY_LESS,
	KEY_MORE,
	KEY_BURST,
	KEY_THEME,
	/* These do not. */
	KEY_QUIT,
	KEY_INTERRUPT,
	KEY_ABORT,
	KEY_PAUSE,
	KEY_FASTER,
	KEY_SLOWER,
	KEY_GLYPHS,
	KEY_HELP,
	KEY_REPAINT,
	KEY_SUSPEND,
	KEY_UNUSED,
};

/* Ends with a NULL name. It also lists unused keys, so that a script may name them. */
extern const struct key_binding {
	const char *name;
	enum key key;
} key_bindings[];

/* Letter case is ignored. NULL for a name that is not in the table. */
const struct key_binding *key_find(const char *name);
const char *key_name(enum key key);

static inline bool key_is_simulated(enum key key)
{
	return key < KEY_QUIT;
}

#endif
