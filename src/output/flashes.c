#include "output/flashes.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/bits.h"
#include "fit/geometry.h"
#include "gfx/colours.h"

/* WCAG's thresholds, for relative luminance and for 320 x (R - G - B). */
#define LEAST_CHANGE 0.1F
#define BRIGHTEST_DARK 0.8F
#define LEAST_RED_CHANGE 20.0F
#define LEAST_REDNESS 0.8F
#define LEAST_AREA (341.0F * 256 / 4 / (CELL_WIDTH * CELL_HEIGHT))

/* The part of a cell that is ink. */
#define DOT_SHARE 0.043F
#define LETTER_SHARE 0.18F

enum { GENERAL, RED, KINDS };
enum { MOST_CHANGES = 6 }; /* in a second: three flashes */

/* A field is 4 x 4 tiles, and one starts at every tile. */
enum { TILE_COLS = 11, TILE_ROWS = 4, FIELD_TILES = 4 };

/* Follows a value, and turns when that has come back far enough from its last extreme. */
struct swing {
	float extreme;
	bool is_up;
	bool extreme_counts;
};

struct spot {
	struct cell shown;
	struct swing swings[KINDS];
};

/* A tile, and the field that starts at it. */
struct tile {
	int risen[KINDS]; /* of its cells */
	struct swing balances[KINDS];
	double changed_at[KINDS][MOST_CHANGES]; /* the latest first; 0 for never */
};

struct flash_guard {
	int cols, rows, across, down; /* in cells, and in tiles */
	rgb backdrop;
	struct spot *spots;
	struct tile *tiles;
	float lights[256];
	float block_shares[LAST_BLOCK + 1 - FIRST_BLOCK],
		mosaic_shares[LAST_WEDGE + 1 - FIRST_SEXTANT];

	/* As they would be after the frame that is being judged. */
	struct tile *next_tiles;
	struct next_spot {
		struct spot spot;
		uint32_t cell;
	} * next_spots;
	size_t next_count;
};

static float measure_share(uint32_t glyph)
{
	enum { STEPS = 24 };
	int covered = 0;

	if (!geometry_knows(glyph))
		return (float)(glyph - LIGHT_SHADE + 1) / 4;
	for (int y = 0; y < STEPS; y += 2)
		for (int x = 0; x < STEPS; x += 3)
			covered += geometry_covers(glyph, (x + 1.5) / STEPS, (y + 1.0) / STEPS);
	return (float)covered * 6 / (STEPS * STEPS);
}

struct flash_guard *flash_guard_open(void)
{
	struct flash_guard *guard = xcalloc(1, sizeof *guard);

	for (size_t i = 0; i < COUNT_OF(guard->lights); i++)
		guard->lights[i] = (float)channel_light((int)i);
	for (uint32_t i = 0; i < COUNT_OF(guard->block_shares); i++)
		guard->block_shares[i] = measure_share(FIRST_BLOCK + i);
	for (uint32_t i = 0; i < COUNT_OF(guard->mosaic_shares); i++)
		guard->mosaic_shares[i] = measure_share(FIRST_SEXTANT + i);
	return guard;
}

static void free_screen(struct flash_guard *guard)
{
	free(guard->spots);
	free(guard->tiles);
	free(guard->next_spots);
	free(guard->next_tiles);
}

void flash_guard_close(struct flash_guard *guard)
{
	if (guard != NULL)
		free_screen(guard);
	free(guard);
}

/* A change matters only if one of its two ends `counts`. Returns 1 if it turns up, -1 if down, or
 * 0. */
static inline int swing_follow(struct swing *swing, float value, bool counts, float threshold)
{
	float back = swing->is_up ? swing->extreme - value : value - swing->extreme;
	bool turns = back >= threshold && (counts || swing->extreme_counts);

	if (turns || back < 0)
		*swing = (struct swing){value, swing->is_up != turns, counts};
	return turns ? 2 * swing->is_up - 1 : 0;
}

static inline float ink_share(const struct flash_guard *guard, uint32_t glyph)
{
	if (glyph >= FIRST_BLOCK && glyph <= LAST_BLOCK)
		return guard->block_shares[glyph - FIRST_BLOCK];
	if (glyph >= FIRST_SEXTANT && glyph <= LAST_WEDGE)
		return guard->mosaic_shares[glyph - FIRST_SEXTANT];
	if (glyph >> 8 == FIRST_BRAILLE >> 8)
		return DOT_SHARE * (float)bits_count(glyph & 0xff);
	return glyph == ' ' ? 0 : LETTER_SHARE;
}

struct light {
	float red, green, blue;
};

static inline struct light light_of(const struct flash_guard *guard, struct cell cell)
{
	const float *lights = guard->lights;
	rgb fg = pen_fg(cell.pen) == PEN_DEFAULT ? guard->backdrop ^ RGB_WHITE
	                                         : pen_colour_rgb(pen_fg(cell.pen));
	rgb bg = pen_bg(cell.pen) == PEN_DEFAULT ? guard->backdrop
	                                         : pen_colour_rgb(pen_bg(cell.pen));
	float ink = cell.pen & ATTR_REVERSE ? 1 - ink_share(guard, cell.glyph)
	                                    : ink_share(guard, cell.glyph);

	return (struct light){ink * lights[rgb_red(fg)] + (1 - ink) * lights[rgb_red(bg)],
	                      ink * lights[rgb_green(fg)] + (1 - ink) * lights[rgb_green(bg)],
	                      ink * lights[rgb_blue(fg)] + (1 - ink) * lights[rgb_blue(bg)]};
}

static inline void follow_spot(const struct flash_guard *guard, struct spot *spot, struct cell cell,
                               struct tile *tile)
{
	struct light light = light_of(guard, cell);
	float luminance = 0.2126F * light.red + 0.7152F * light.green + 0.0722F * light.blue;
	float excess = light.red - light.green - light.blue;
	bool is_red =
		excess > 0 && light.red >= LEAST_REDNESS * (light.red + light.green + light.blue);

	spot->shown = cell;
	tile->risen[GENERAL] += swing_follow(&spot->swings[GENERAL], luminance,
	                                     luminance < BRIGHTEST_DARK, LEAST_CHANGE);
	tile->risen[RED] += swing_follow(&spot->swings[RED], excess > 0 ? 320 * excess : 0, is_red,
	                                 LEAST_RED_CHANGE);
}

static void follow_cells(struct flash_guard *guard, const struct grid *frame)
{
	memcpy(guard->next_tiles, guard->tiles,
	       (size_t)guard->across * (size_t)guard->down * sizeof *guard->tiles);
	guard->next_count = 0;
	for (int row = 0; row < frame->rows; row++) {
		struct tile *tiles = guard->next_tiles + row / TILE_ROWS * guard->across;

		for (int col = 0; col < frame->cols; col++) {
			size_t cell = grid_index(frame, col, row);

			if (cell_equal(frame->cells[cell], guard->spots[cell].shown))
				continue;
			struct next_spot *next = &guard->next_spots[guard->next_count++];

			*next = (struct next_spot){guard->spots[cell], (uint32_t)cell};
			follow_spot(guard, &next->spot, frame->cells[cell],
			            &tiles[col / TILE_COLS]);
		}
	}
}

/* Returns false if the field that starts at this tile would change once too often. */
static bool follow_field(struct flash_guard *guard, int x, int y, int kind, double now)
{
	struct tile *field = &guard->next_tiles[y * guard->across + x];
	double *changed_at = field->changed_at[kind];
	int risen = 0;

	for (int row = y; row < min_int(y + FIELD_TILES, guard->down); row++)
		for (int col = x; col < min_int(x + FIELD_TILES, guard->across); col++)
			risen += guard->next_tiles[row * guard->across + col].risen[kind];
	if (swing_follow(&field->balances[kind], (float)risen, true, LEAST_AREA) == 0)
		return true;
	if (changed_at[MOST_CHANGES - 1] > 0 && now - changed_at[MOST_CHANGES - 1] < 1)
		return false;
	memmove(changed_at + 1, changed_at, (MOST_CHANGES - 1) * sizeof *changed_at);
	changed_at[0] = now;
	return true;
}

/* As if the screen had been black, so the first frame counts as one change at most. */
static void start_afresh(struct flash_guard *guard, const struct grid *frame, rgb backdrop)
{
	free_screen(guard);
	guard->cols = frame->cols;
	guard->rows = frame->rows;
	guard->backdrop = backdrop;
	guard->across = (frame->cols + TILE_COLS - 1) / TILE_COLS;
	guard->down = (frame->rows + TILE_ROWS - 1) / TILE_ROWS;
	size_t tiles = (size_t)guard->across * (size_t)guard->down;

	guard->spots = xcalloc(grid_area(frame), sizeof *guard->spots);
	guard->next_spots = xreallocarray(NULL, grid_area(frame), sizeof *guard->next_spots);
	guard->tiles = xcalloc(tiles, sizeof *guard->tiles);
	guard->next_tiles = xcalloc(tiles, sizeof *guard->next_tiles);
	for (size_t cell = 0; cell < grid_area(frame); cell++)
		follow_spot(guard, &guard->spots[cell], frame->cells[cell],
		            &guard->tiles[cell / (size_t)frame->cols / TILE_ROWS *
		                                  (size_t)guard->across +
		                          cell % (size_t)frame->cols / TILE_COLS]);
}

bool flash_guard_admits(struct flash_guard *guard, const struct grid *frame, rgb backdrop,
                        double now)
{
	if (guard->cols != frame->cols || guard->rows != frame->rows || guard->backdrop != backdrop)
		start_afresh(guard, frame, backdrop);
	follow_cells(guard, frame);
	for (int y = 0; y <= max_int(guard->down - FIELD_TILES, 0); y++)
		for (int x = 0; x <= max_int(guard->across - FIELD_TILES, 0); x++)
			if (!follow_field(guard, x, y, GENERAL, now) ||
			    !follow_field(guard, x, y, RED, now))
				return false;
	struct tile *before = guard->tiles;

	guard->tiles = guard->next_tiles;
	guard->next_tiles = before;
	for (size_t i = 0; i < guard->next_count; i++)
		guard->spots[guard->next_spots[i].cell] = guard->next_spots[i].spot;
	return true;
}
