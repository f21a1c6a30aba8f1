#include "gfx/depth.h"

#include <stdlib.h>

#include "base/alloc.h"

void depth_clear(struct depth_buffer *buffer, size_t area)
{
	if (buffer->area != area)
		buffer->lists = xreallocarray(buffer->lists, area, sizeof *buffer->lists);
	memset(buffer->lists, 0, area * sizeof *buffer->lists);
	buffer->area = area;
	buffer->count = 1;
	buffer->spare = 0;
}

void depth_free(struct depth_buffer *buffer)
{
	free(buffer->fragments);
	free(buffer->lists);
}

static inline bool is_nearer(const struct plane *a, const struct plane *b, int col, int row,
                             int sample)
{
	int x = col * SAMPLES_ACROSS + sample % SAMPLES_ACROSS;
	int y = row * SAMPLES_DOWN + sample / SAMPLES_ACROSS;

	return a->base - b->base + (a->per_x - b->per_x) * x + (a->per_y - b->per_y) * y > 0;
}

/* The samples of an overlap in which `a` is nearer. Only faces that cross need them all tried. */
static uint32_t samples_won(const struct plane *a, const struct plane *b, int col, int row,
                            uint32_t overlap)
{
	bool first = is_nearer(a, b, col, row, __builtin_ctz(overlap));
	uint32_t won = 0;

	if (first == is_nearer(a, b, col, row, SAMPLES - 1 - __builtin_clz(overlap)))
		return first ? overlap : 0;
	for (int sample = 0; sample < SAMPLES; sample++)
		won |= (uint32_t)is_nearer(a, b, col, row, sample) << sample;
	return won & overlap;
}

void depth_add(struct depth_buffer *buffer, size_t list, int col, int row,
               const struct fragment *fragment)
{
	uint32_t mask = fragment->mask;

	for (uint32_t *link = &buffer->lists[list]; *link != 0 && mask != 0;) {
		uint32_t index = *link;
		struct fragment *old = &buffer->fragments[index];
		uint32_t overlap = old->mask & mask;
		uint32_t won =
			overlap != 0 ? samples_won(&fragment->plane, &old->plane, col, row, overlap)
				     : 0;

		mask &= ~overlap | won;
		old->mask &= ~won;
		if (old->mask != 0) {
			link = &old->next;
		} else {
			*link = old->next;
			old->next = buffer->spare;
			buffer->spare = index;
		}
	}
	if (mask == 0)
		return;
	uint32_t index = buffer->spare != 0 ? buffer->spare : (uint32_t)buffer->count++;

	if (buffer->spare != 0)
		buffer->spare = buffer->fragments[index].next;
	else if (buffer->count > buffer->capacity)
		buffer->fragments = xgrow(buffer->fragments, &buffer->capacity, buffer->count,
		                          sizeof *fragment);
	buffer->fragments[index] = (struct fragment){.plane = fragment->plane,
	                                             .face = fragment->face,
	                                             .colour = fragment->colour,
	                                             .mask = mask,
	                                             .next = buffer->lists[list]};
	buffer->lists[list] = index;
}

void depth_draw_faces(const struct depth_buffer *buffer, struct canvas *canvas)
{
	for (size_t cell = 0; cell < buffer->area; cell++) {
		uint32_t covered = 0;
		uint32_t mask = 0;

		/* Faces of one colour go together, so that a cell that they fill stays flat. */
		for (uint32_t i = buffer->lists[cell]; i != 0; i = buffer->fragments[i].next) {
			const struct fragment *fragment = &buffer->fragments[i];

			mask |= fragment->mask;
			if (fragment->next != 0 &&
			    buffer->fragments[fragment->next].colour == fragment->colour)
				continue;
			canvas_surface(canvas, cell, mask, paint_with(fragment->colour, OPAQUE));
			covered |= mask;
			mask = 0;
		}
		if (covered != 0 && bits_count(covered) >= HIDING_SAMPLES)
			canvas_veil(canvas, cell, OPAQUE);
	}
}

/* The fragment that is seen at a dot, or NULL. */
static const struct fragment *seen_at(const struct depth_buffer *buffer,
                                      const struct canvas *canvas, int x, int y)
{
	uint32_t sample = 1U << (y % DOTS_DOWN * 2 * SAMPLES_ACROSS + x % DOTS_ACROSS * 2);

	if (x >= canvas->cols * DOTS_ACROSS || y >= canvas->rows * DOTS_DOWN)
		return NULL;
	for (uint32_t i = buffer->lists[canvas_index(canvas, x / DOTS_ACROSS, y / DOTS_DOWN)];
	     i != 0; i = buffer->fragments[i].next)
		if (buffer->fragments[i].mask & sample)
			return &buffer->fragments[i];
	return NULL;
}

static inline bool same_face(const struct fragment *a, const struct fragment *b)
{
	return a == NULL || b == NULL ? a == b : a->face == b->face;
}

static void draw_cell_edges(const struct depth_buffer *buffer, struct canvas *canvas, int col,
                            int row)
{
	enum { DARKEST_LINE = 100 }; /* or the darkest faces would have no visible edges */

	for (int dot = 0; dot < DOTS_ACROSS * DOTS_DOWN; dot++) {
		int x = col * DOTS_ACROSS + dot % DOTS_ACROSS;
		int y = row * DOTS_DOWN + dot / DOTS_ACROSS;
		const struct fragment *here = seen_at(buffer, canvas, x, y);
		const struct fragment *other = seen_at(buffer, canvas, x + 1, y);

		if (same_face(here, other))
			other = seen_at(buffer, canvas, x, y + 1);
		if (same_face(here, other))
			continue;
		rgb colour = (here != NULL ? here : other)->colour;

		colour = rgb_blend(colour, RGB_WHITE, max_int(DARKEST_LINE - rgb_luma(colour), 0));
		canvas_dots(canvas, canvas_index(canvas, col, row), dot_bit(x, y),
		            paint_with(colour, OPAQUE));
	}
}

void depth_draw_edges(const struct depth_buffer *buffer, struct canvas *canvas)
{
	for (int row = 0; row < canvas->rows; row++) {
		const uint32_t *lists = buffer->lists + canvas_index(canvas, 0, row);
		const uint32_t *below = row + 1 < canvas->rows ? lists + canvas->cols : lists;

		for (int col = 0; col < canvas->cols; col++)
			if ((lists[col] | lists[min_int(col + 1, canvas->cols - 1)] | below[col]) !=
			    0)
				draw_cell_edges(buffer, canvas, col, row);
	}
}
