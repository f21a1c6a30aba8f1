#include "app/live/controls.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/clock.h"

#define READOUT_TIME 1.5

void controls_restyle(struct controls *controls)
{
	const struct settings *settings = controls->engine->inputs->settings;
	struct session *session = controls->display->session;
	struct style *style = &controls->style;
	struct colours theme = settings_colours(settings, controls->engine->theme);

	*style = settings_style(settings, session->caps.style);
	if (!style->ascii_only)
		style->glyphs = (enum glyph_set)(((int)style->glyphs + controls->glyph_changes) %
		                                 GLYPH_SET_COUNT);
	if (style->colours >= 256 &&
	    ((theme.roles[ROLE_HEAT] & RGB_BASIC) || settings_name_basic_colours(settings)))
		session_ask_palette(session);
	controls->display->stale = true;
}

PRINTF_LIKE(2) static void read_out(struct controls *controls, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	vsnprintf(controls->readout, sizeof controls->readout, format, args);
	va_end(args);
	controls->readout_ends_at = clock_now() + READOUT_TIME;
}

static void read_out_amount(struct controls *controls)
{
	const struct scene *scene = controls->engine->scene;
	const struct scene_plan *plan = scene->plan;

	read_out(controls, "%s%s%s %.0f%%", plan->layers[0].effect->amount,
	         plan->count > 1 ? ", " : "",
	         plan->count > 2   ? "..."
	         : plan->count > 1 ? plan->layers[1].effect->amount
	                           : "",
	         100 * scene->world.amount);
}

static void use_mouse(struct controls *controls, const struct token *token)
{
	struct engine *engine = controls->engine;
	const struct event release = {.type = EVENT_RELEASE};
	const struct world *world = &engine->scene->world;
	struct event event = {
		.type = token->action == MOUSE_PRESS ? EVENT_PRESS : EVENT_MOVE,
		.col = min_int(token->col, world->page.grid.cols - 1),
		.row = min_int(token->row, world->page.grid.rows - 1),
	};

	if (token->action == MOUSE_RIGHT_PRESS)
		event.type = EVENT_BURST;
	/* A hover shows that the button went up outside the window. */
	if (token->action == MOUSE_HOVER && world->pointer.down && !engine->pointer_shown)
		engine_apply(engine, &release);
	if (token->col != MOUSE_NOWHERE)
		engine_apply(engine, &event);
	if (token->action == MOUSE_RELEASE)
		engine_apply(engine, &release);
	if (token->action == MOUSE_WHEEL_UP || token->action == MOUSE_WHEEL_DOWN) {
		engine_apply(engine,
		             &(struct event){.type = EVENT_WHEEL,
		                             .steps = token->action == MOUSE_WHEEL_UP ? 1 : -1});
		read_out_amount(controls);
	}
}

static void read_out_change(struct controls *controls, enum key key)
{
	const struct engine *engine = controls->engine;

	if (key == KEY_LESS || key == KEY_MORE)
		read_out_amount(controls);
	else if (key == KEY_THEME)
		read_out(controls, "theme %s",
		         engine->theme == THEME_OF_PALETTE ? "of your palette"
		                                           : theme_names[engine->theme]);
	else if (key == KEY_GLYPHS)
		read_out(controls, "glyphs %s",
		         general_options[OPT_GLYPHS].words[WORD_FIRST + controls->style.glyphs]);
	else if (key == KEY_FASTER || key == KEY_SLOWER)
		read_out(controls, "speed %.0f%%", 100 * controls->tempo->speed);
	else if (key == KEY_AUTOPILOT)
		read_out(controls, "autopilot %s", engine->scene->world.autopilot ? "on" : "off");
	else if (key == KEY_PAUSE)
		read_out(controls, "%s", controls->tempo->paused ? "paused" : "playing");
}

static void use_key(struct controls *controls, enum key key)
{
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
		tempo_change_speed(controls->tempo, key == KEY_FASTER);
		break;
	case KEY_GLYPHS:
		controls->glyph_changes = (controls->glyph_changes + 1) % GLYPH_SET_COUNT;
		break;
	case KEY_HELP:
		controls->shows_help = !controls->shows_help;
		break;
	case KEY_REPAINT:
		display_repaint(controls->display);
		break;
	default:
		break;
	}
	controls_restyle(controls);
	read_out_change(controls, key);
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
		controls->wants_quit = mouse_wakes(&controls->mouse, token, controls->tempo->at);
	else
		use_mouse(controls, token);
}

void controls_handle(struct controls *controls, const struct token *token)
{
	if (token->type == TOKEN_KEY)
		take_key(controls, token);
	else if (token->type == TOKEN_MOUSE)
		take_mouse(controls, token);
	controls->display->stale = true;
}
