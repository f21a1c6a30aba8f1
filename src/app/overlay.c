#include "app/overlay.h"

#include <stdio.h>
#include <string.h>

enum { HELP_WIDTH = 46 };

static const char *const help_lines[] = {
	"",
	"drag          swallow, wipe, throw, sweep",
	"arrows, hjkl  move the pointer",
	"Space         press or release it",
	"Tab, S-Tab    next and previous scene",
	"a             autopilot",
	"p             pause",
	"r             restart",
	"+  -          faster and slower",
	"g             braille, blocks or ASCII",
	"Ctrl-L        repaint",
	"Ctrl-Z        suspend",
	"q, Esc        quit",
	"?             close this help",
	"",
};

static uint32_t panel_pen(const struct style *style)
{
	if (style->colours < 256)
		return ATTR_REVERSE;
	return style->light ? pen_make(235, 254, 0) : pen_make(253, 236, 0);
}

void overlay_begin(struct grid *view, const struct grid *frame, int cols, int rows)
{
	grid_reset(view, cols, rows);
	view->clusters = frame->clusters;
	for (int row = 0; row < min_int(rows, frame->rows); row++)
		memcpy(grid_row(view, row), grid_row(frame, row),
		       (size_t)min_int(cols, frame->cols) * sizeof *view->cells);
}

void overlay_hint(struct grid *view, const struct scene_plan *plan, bool more_scenes,
                  const struct style *style)
{
	const char *action = "";
	char line[160];

	for (size_t i = 0; i < plan->count; i++)
		if (plan->layers[i].effect->hint != NULL)
			action = plan->layers[i].effect->hint;
	int length =
		snprintf(line, sizeof line, " %s%s%s? help | q quit ", action,
	                 action[0] != '\0' ? " | " : "", more_scenes ? "Tab next scene | " : "");

	/* On a narrow screen the start is cut, and the way out stays. */
	grid_write(view, min_int((view->cols - length) / 2, view->cols - length), view->rows - 1,
	           line, panel_pen(style));
}

void overlay_help(struct grid *view, const struct style *style)
{
	int left = max_int((view->cols - HELP_WIDTH) / 2, 0);
	int top = max_int((view->rows - (int)COUNT_OF(help_lines)) / 2, -1);

	for (size_t i = 0; i < COUNT_OF(help_lines); i++) {
		char line[HELP_WIDTH + 1];

		snprintf(line, sizeof line, "  %-*s", HELP_WIDTH - 2, help_lines[i]);
		grid_write(view, left, top + (int)i, line, panel_pen(style));
	}
}
