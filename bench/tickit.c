#include <tickit.h>

#include "base/limits.h"
#include "base/maths.h"
#include "baselines.h"
#include "bench.h"
#include "gfx/clusters.h"

static void keep_bytes(TickitTerm *term, const char *bytes, size_t length, void *buffer)
{
	(void)term;
	buffer_add(buffer, bytes, length);
}

static void set_pen(TickitRenderBuffer *buffer, TickitPen *scratch, uint64_t pen)
{
	tickit_pen_set_colour_attr(scratch, TICKIT_PEN_FG, pen_fg(pen));
	tickit_pen_set_colour_attr(scratch, TICKIT_PEN_BG, pen_bg(pen));
	tickit_pen_set_bool_attr(scratch, TICKIT_PEN_BOLD, (pen & ATTR_BOLD) != 0);
	tickit_pen_set_bool_attr(scratch, TICKIT_PEN_REVERSE, (pen & ATTR_REVERSE) != 0);
	tickit_renderbuffer_setpen(buffer, scratch);
}

/* Draws neighbouring changes of one pen together, and returns the change after them. */
static const struct change *draw_run(TickitRenderBuffer *buffer, const struct change *first,
                                     bool erases)
{
	enum { SHORTEST_ERASE = 8 };
	char text[4 * MAX_COLS];
	char *end = text;
	const struct change *next = first;
	bool blank = true;

	for (; next->row == first->row && next->col == first->col + (next - first) &&
	       next->cell.pen == first->cell.pen;
	     next++) {
		end = clusters_put(NULL, next->cell.glyph, end);
		blank = blank && next->cell.glyph == ' ';
	}
	if (erases && blank && next - first >= SHORTEST_ERASE)
		tickit_renderbuffer_erase_at(buffer, first->row, first->col, (int)(next - first));
	else
		tickit_renderbuffer_textn_at(buffer, first->row, first->col, text,
		                             (size_t)(end - text));
	return next;
}

static struct cost run(const struct film *film, bool erases)
{
	static struct tape tape;
	TickitTerm *term =
		tickit_term_build(&(struct TickitTermBuilder){.termtype = "xterm-256color",
	                                                      .output_func = keep_bytes,
	                                                      .output_func_user = &tape.bytes,
	                                                      .output_buffersize = 65536});
	TickitRenderBuffer *buffer = tickit_renderbuffer_new(film->rows, film->cols);
	TickitPen *scratch = tickit_pen_new();
	uint64_t pen = UINT64_MAX;

	tickit_term_set_utf8(term, true);
	tickit_term_set_size(term, film->rows, film->cols);
	tickit_term_flush(term);
	tape.bytes.length = 0;
	double start = cpu_now();

	for (const struct change *change = film->changes; change < film->changes + film->count;) {
		if (change->row < 0) {
			tickit_renderbuffer_flush_to_term(buffer, term);
			tickit_term_flush(term);
			tape_end_frame(&tape);
			pen = UINT64_MAX;
			change++;
			continue;
		}
		if (change->cell.pen != pen)
			set_pen(buffer, scratch, pen = change->cell.pen);
		change = draw_run(buffer, change, erases);
	}
	struct cost result = tape_judge(&tape, film, cpu_now() - start);

	tickit_pen_unref(scratch);
	tickit_renderbuffer_unref(buffer);
	tickit_term_unref(term);
	buffer_free(&tape.bytes);
	return result;
}

struct cost baseline_tickit(const struct film *film)
{
	return cost_least(run(film, false), run(film, true));
}
