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

	/* Any key ends the tour. One that a script would ignore is recorded as one that it heeds.
	 */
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

static void use_reply(struct controls *controls, const struct token *token)
{
	struct display *display = controls->display;

	if (token->type == TOKEN_ACKNOWLEDGE) {
		pacer_acknowledge(&display->pacer, clock_now());
	} else if (token->type == TOKEN_SYNCHRONIZED) {
		display->session->caps.synchronized =
			(struct cap_pair){"\033[?2026h", "\033[?2026l"};
	} else if (controls->engine->inputs->settings->values[OPT_BACKGROUND].word == WORD_AUTO) {
		controls->style.light = token->light;
		display->stale = true;
	}
}

void controls_handle(void *context, const struct token *token)
{
	struct controls *controls = context;

	if (token->type == TOKEN_NONE)
		return;
	if (token->type != TOKEN_KEY && token->type != TOKEN_MOUSE) {
		use_reply(controls, token);
	} else if (controls->engine->inputs->settings->values[OPT_SCREENSAVER].on) {
		controls->wants_quit = controls->wants_quit || token->type == TOKEN_KEY ||
		                       mouse_wakes(controls, token);
		controls->display->session->wary |= token->type == TOKEN_KEY;
	} else if (!controls->wants_quit) {
		if (token->type == TOKEN_KEY)
			use_key(controls, keyboard_identify(&controls->keyboard, token));
		else
			use_mouse(controls->engine, token);
		controls->display->stale = true;
	}
}
