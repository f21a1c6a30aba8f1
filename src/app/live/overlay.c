#include "app/live/overlay.h"

#include <stdio.h>
#include <string.h>

enum { HELP_WIDTH = 46 };

/* A small window shows only the first few. */
static const char *const help_lines[] = {
	"q, Esc        quit",
	"?             close this help",
	"drag          swallow, wipe, throw, light",
	"wheel, [ ]    less or more of it",
	"right, Enter  a burst",
	"arrows, hjkl  move the pointer",
	"Space         press or release it",
	"Tab, S-Tab    next and previous scene",
	"a             autopilot",
	"p             pause",
	"r             restart",
	"+  -          faster and slower",
	"t, g          next theme, next glyphs",
	"Ctrl-L        repaint",
	"Ctrl-Z        suspend",
};

static uint64_t panel_pen(const struct style *style)
{
	if (style->colours < 256)
		return ATTR_REVERSE;
	return style_is_light(style) ? pen_make(235, 254, 0) : pen_make(253, 236, 0);
}

/* Frees the line. */
static void write_at_foot(struct grid *view, struct buffer *line, const struct style *style)
{
	grid_write(view, max_int((view->cols - (int)line->length) / 2, -1), view->rows - 1,
	           buffer_text(line), panel_pen(style));
	buffer_free(line);
}

void overlay_hint(struct grid *view, const struct scene_plan *plan, bool more_scenes,
                  const struct style *style)
{
	enum { ACTION, NEXT, HELP, QUIT, PARTS };
	static const int by_worth[PARTS] = {QUIT, ACTION, HELP, NEXT};
	const char *parts[PARTS] = {NULL, more_scenes ? "Tab next scene" : NULL, "? help",
	                            "q quit"};
	struct buffer line = {0};
	int room = view->cols + 1;

	for (size_t i = 0; i < plan->count; i++)
		if (plan->layers[i].effect->hint != NULL)
			parts[ACTION] = plan->layers[i].effect->hint;
	/* A narrow window leaves out whole parts, but never the way out. */
	for (const int *part = by_worth; part < by_worth + PARTS; part++) {
		int length = parts[*part] != NULL ? (int)(strlen(parts[*part]) + strlen(" | ")) : 0;

		if (length > room && *part != QUIT)
			parts[*part] = NULL;
		else
			room -= length;
	}
	for (size_t i = 0; i < PARTS; i++)
		if (parts[i] != NULL)
			buffer_printf(&line, " %s %s", parts[i], i == QUIT ? "" : "|");
	write_at_foot(view, &line, style);
}

void overlay_readout(struct grid *view, const char *text, const struct style *style)
{
	struct buffer line = {0};

	buffer_printf(&line, " %s ", text);
	write_at_foot(view, &line, style);
}

void overlay_help(struct grid *view, const struct style *style)
{
	int count = (int)COUNT_OF(help_lines);
	int left = max_int((view->cols - HELP_WIDTH) / 2, -2);
	int top = max_int((view->rows - count) / 2, 0);

	for (int i = -1; i <= count; i++) {
		char line[HELP_WIDTH + 1];

		snprintf(line, sizeof line, "  %-*s", HELP_WIDTH - 2,
		         i >= 0 && i < count ? help_lines[i] : "");
		grid_write(view, left, top + i, line, panel_pen(style));
	}
}
