/* What the keys and the mouse do in a live run. */
#ifndef MOTES_APP_LIVE_CONTROLS_H
#define MOTES_APP_LIVE_CONTROLS_H

#include "app/engine.h"
#include "app/live/display.h"
#include "app/live/tempo.h"
#include "term/keyboard.h"
#include "term/waking.h"

enum { READOUT_SIZE = 128 };

struct controls {
	struct engine *engine;
	struct display *display;
	struct tempo *tempo;
	struct keyboard keyboard;
	struct style style;
	int glyph_changes;          /* by key */
	char readout[READOUT_SIZE]; /* of the last change of a setting */
	double readout_ends_at;     /* INFINITY while there is none */
	bool wants_quit, wants_suspend, shows_help;
	int job_signal;          /* that the key which ended the run stands for; or 0 */
	struct mouse_rest mouse; /* while the screensaver runs */
};

/* Takes a key or a mouse report. */
void controls_handle(struct controls *controls, const struct token *token);

/* Sets the style from the options, the keys and all that is known of the terminal. */
void controls_restyle(struct controls *controls);

#endif
