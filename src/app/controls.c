#include "app/controls.h"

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
	if (key_is_simulated(key) || (controls->engine->touring && key != KEY_QUIT))
		engine_apply(controls->engine,
		             &(struct event){.type = EVENT_KEY,
		                             .key = key_is_simulated(key) ? key : KEY_AUTOPILOT});
	switch (key) {
	case KEY_QUIT:
		controls->wants_quit = true;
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

static void use_input(struct controls *controls, const struct token *token)
{
	bool is_key = token->type == TOKEN_KEY;

	if (controls->engine->inputs->settings->values[OPT_SCREENSAVER].on) {
		controls->wants_quit |= is_key || mouse_wakes(controls, token);
		controls->display->session->wary |= is_key;
	} else if (!controls->wants_quit) {
		if (is_key)
			use_key(controls, keyboard_identify(&controls->keyboard, token));
		else
			use_mouse(controls->engine, token);
		controls->display->stale = true;
	}
}

void controls_handle(void *context, const struct token *token)
{
	struct controls *controls = context;

	switch (token->type) {
	case TOKEN_KEY:
	case TOKEN_MOUSE:
		use_input(controls, token);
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
