/* What the keys and the mouse do in a live run. */
#ifndef MOTES_APP_LIVE_CONTROLS_H
#define MOTES_APP_LIVE_CONTROLS_H

#include "app/engine.h"
#include "app/live/display.h"
#include "app/live/tempo.h"
#include "term/keyboard.h"

struct controls {
	struct engine *engine;
	struct display *display;
	struct tempo *tempo;
	struct keyboard keyboard;
	struct style style;
	bool wants_quit, wants_suspend, shows_help;
	int job_signal; /* that the key which ended the run stands for; or 0 */

	/* Where the mouse lies while the screensaver runs. */
	double settles_at;
	bool has_anchor;
	int anchor_col, anchor_row;
};

void controls_handle(struct controls *controls, const struct token *token);

/* A window that opens or changes size moves the mouse's cell without any hand. */
void controls_let_mouse_settle(struct controls *controls, double now);

#endif
