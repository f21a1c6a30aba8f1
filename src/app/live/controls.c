#include "app/live/controls.h"

#include <signal.h>
#include <stdlib.h>

#include "base/clock.h"

#define SETTLING_TIME 0.5

enum { WAKING_DISTANCE = 3 };

void controls_let_mouse_settle(struct controls *controls, double now)
{
	controls->settles_at = now + SETTLING_TIME;
	controls->has_anchor = false;
}

static bool mouse_wakes(struct controls *controls, const struct token *token)
{
	if (token->action == MOUSE_PRESS || token->action == MOUSE_OTHER_PRESS)
		return true;
	if (token->col == MOUSE_NOWHERE)
		return false;
	if (!controls->has_anchor || controls->tempo->at < controls->settles_at) {
		controls->has_anchor = true;
		controls->anchor_col = token->col;
		controls->anchor_row = token->row;
	}
	return max_int(abs(token->col - controls->anchor_col),
	               abs(token->row - controls->anchor_row)) >= WAKING_DISTANCE;
}

static void use_mouse(struct engine *engine, const struct token *token)
{
	const struct event release = {.type = EVENT_RELEASE};
	const struct world *world = &engine->scene->world;
	struct event event = {
		.type = token->action == MOUSE_PRESS ? EVENT_PRESS : EVENT_MOVE,
		.col = min_int(token->col, world->page.grid.cols - 1),
		.row = min_int(token->row, world->page.grid.rows - 1),
	};

	/* A hover shows that the button went up outside the window. */
	if (token->action == MOUSE_HOVER && world->pointer.down && !engine->pointer_shown)
		engine_apply(engine, &release);
	if (token->col != MOUSE_NOWHERE)
		engine_apply(engine, &event);
	if (token->action == MOUSE_RELEASE)
		engine_apply(engine, &release);
}

static void use_key(struct controls *controls, enum key key)
{
	struct style *style = &controls->style;

	/* Any key ends the tour, so one that scripts ignore is recorded as one they heed. */
	if (key_is_simulated(key) ||
	    (controls->engine->touring && key != KEY_QUIT && key != KEY_INTERRUPT))
		engine_apply(controls->engine,
		             &(struct event){.type = EVENT_KEY,
		                             .key = key_is_simulated(key) ? key : KEY_AUTOPILOT});
	switch (key) {
	case KEY_QUIT:
		controls->wants_quit = true;
		break;
	case KEY_INTERRUPT:
	case KEY_ABORT:
		controls->wants_quit = true;
		controls->job_signal = key == KEY_INTERRUPT ? SIGINT : SIGQUIT;
		break;
	case KEY_SUSPEND:
		controls->wants_suspend = true;
		break;
	case KEY_PAUSE:
		controls->tempo->paused = !controls->tempo->paused;
		break;
	case KEY_FASTER:
	case KEY_SLOWER:
		tempo_change_speed(controls->tempo, key == KEY_FASTER ? 1 : -1);
		break;
	case KEY_GLYPHS:
		if (!style->ascii_only)
			style->glyphs = (style->glyphs + 1) % GLYPH_SET_COUNT;
		break;
	case KEY_HELP:
		controls->shows_help = !controls->shows_help;
		break;
	case KEY_REPAINT:
		encoder_forget(&controls->display->encoder);
		break;
	default:
		break;
	}
}

static bool is_screensaver(const struct controls *controls)
{
	return controls->engine->inputs->settings->values[OPT_SCREENSAVER].on;
}

static void take_key(struct controls *controls, const struct token *token)
{
	struct typing *typing = &controls->display->session->typing;
	double now = clock_now();
	enum key key = is_screensaver(controls) || typing_is_paste(typing, now)
	                       ? KEY_UNUSED
	                       : keyboard_identify(&controls->keyboard, token);

	typing_add(typing, token, key != KEY_UNUSED, now);
	if (is_screensaver(controls))
		controls->wants_quit = true;
	else
		use_key(controls, key);
}

static void take_mouse(struct controls *controls, const struct token *token)
{
	if (is_screensaver(controls))
		controls->wants_quit = mouse_wakes(controls, token);
	else
		use_mouse(controls->engine, token);
}

void controls_handle(struct controls *controls, const struct token *token)
{
	switch (token->type) {
	case TOKEN_KEY:
		take_key(controls, token);
		controls->display->stale = true;
		break;
	case TOKEN_MOUSE:
		take_mouse(controls, token);
		controls->display->stale = true;
		break;
	case TOKEN_ACKNOWLEDGE:
		pacer_acknowledge(&controls->display->pacer, clock_now());
		break;
	case TOKEN_IDENTITY:
		pacer_roll_called(&controls->display->pacer);
		break;
	case TOKEN_BACKGROUND:
		if (controls->engine->inputs->settings->values[OPT_BACKGROUND].word == WORD_AUTO)
			controls->style.light = token->light;
		controls->display->stale = true;
		break;
	case TOKEN_SYNCHRONIZED:
	case TOKEN_NONE:
		break;
	}
}
