#include "gfx/field.h"

/* How far the colour changes within a cell, in values of 255. */
#define FLAT_CHANGE 7.0F
#define STEEP_CHANGE 110.0F

#define FAINTEST 0.0005F /* less light would not show */

static inline ints steps_of(floats levels)
{
	return floats_whole(floats_clamp(levels, 0, 1) * RAMP_TOP + 0.5F);
}

static inline void colour_levels(const struct ramp *ramp, floats levels, rgba *samples)
{
	ints steps = steps_of(levels);

	for (int lane = 0; lane < LANES; lane++)
		samples[lane] = ramp->colours[steps[lane]];
}

/* Each sample is a quarter of the way from its own dot to the next. */
static void sample_finely(const struct ramp *ramp, const float *corner, ptrdiff_t stride,
                          rgba *samples)
{
	floats lines[DOTS_DOWN + 2];

	for (int y = -1; y <= DOTS_DOWN; y++) {
		const float *at = corner + y * stride;

		lines[y + 1] = floats_between((floats){at[0], at[0], at[1], at[1]},
		                              (floats){at[-1], at[1], at[0], at[2]}, 0.25F);
	}
	for (int y = 0; y < SAMPLES_DOWN; y++)
		colour_levels(ramp,
		              floats_between(lines[y / 2 + 1], lines[y / 2 + y % 2 * 2], 0.25F),
		              samples + y * SAMPLES_ACROSS);
}

/* Returns how many samples the cell needs; 0 if it has no colour at all. */
static inline int sample_cell(const struct ramp *ramp, const float *corner, ptrdiff_t stride,
                              rgba *samples)
{
	const float *middle = corner + 2 * stride;
	floats upper = {corner[0], corner[1], corner[stride], corner[stride + 1]};
	floats lower = {middle[0], middle[1], middle[stride], middle[stride + 1]};
	float highest = floats_greatest(floats_max(upper, lower));

	if (highest <= 0 && rgba_is_none(ramp->colours[0]))
		return 0;
	ints steps = steps_of((floats){floats_least(floats_min(upper, lower)), highest,
	                               floats_sum(upper + lower) / DOT_SAMPLES, 0});
	float change = ramp->change[steps[1]] - ramp->change[steps[0]];

	if (change <= FLAT_CHANGE) {
		samples[0] = ramp->colours[steps[2]];
		return rgba_is_none(samples[0]) ? 0 : FLAT_SAMPLES;
	}
	if (change > STEEP_CHANGE) {
		sample_finely(ramp, corner, stride, samples);
		return SAMPLES;
	}
	colour_levels(ramp, upper, samples);
	colour_levels(ramp, lower, samples + LANES);
	return DOT_SAMPLES;
}

void field_draw(struct canvas *canvas, const struct sheet *dots, struct cell_box box,
                const struct ramp *ramp)
{
	bool is_paint = rgba_is_none(ramp->glow);
	rgba samples[SAMPLES];

	for (int row = box.first_row; row <= box.last_row; row++) {
		const float *top = sheet_row(dots, row * DOTS_DOWN);

		for (int col = box.first_col; col <= box.last_col; col++) {
			size_t cell = canvas_index(canvas, col, row);
			int count =
				sample_cell(ramp, top + col * DOTS_ACROSS, dots->stride, samples);

			if (count > 0 && is_paint) {
				canvas_field(canvas, cell, samples, count);
			} else if (count > 0) {
				canvas_shine(canvas, cell, samples, count);
				bloom_add(&canvas->bloom, cell_centre(col, row),
				          ramp->glow *
				                  floats_greatest(samples_mean(samples, count) *
				                                  COLOUR_LANES));
			}
		}
	}
}

void field_draw_spots(struct canvas *canvas, const struct sheet *spots, struct cell_box box,
                      const struct ramp *ramp)
{
	sheet_enlarge(&canvas->scratch, spots, box);
	field_draw(canvas, &canvas->scratch, box, ramp);
}

void field_draw_formula(struct canvas *canvas, field_formula *formula, const void *context,
                        struct cell_box box, const struct ramp *ramp)
{
	const floats offsets = {0.5F, 1.5F, 2.5F, 3.5F};

	if (cell_box_is_empty(box))
		return;
	for (int y = box.first_row * DOTS_DOWN - 1; y <= (box.last_row + 1) * DOTS_DOWN; y++) {
		float *row = sheet_row(&canvas->scratch, y);

		for (int x = box.first_col * DOTS_ACROSS - 1; x <= (box.last_col + 1) * DOTS_ACROSS;
		     x += LANES)
			floats_store(row + x, formula(context, (offsets + (float)x) * DOT_SIZE,
			                              ((float)y + 0.5F) * DOT_SIZE));
	}
	field_draw(canvas, &canvas->scratch, box, ramp);
}

void field_draw_shaded(struct canvas *canvas, field_shader *shader, const void *context,
                       struct cell_box box)
{
	for (int row = box.first_row; row <= box.last_row; row++) {
		for (int col = box.first_col; col <= box.last_col; col++) {
			rgba samples[DOT_SAMPLES];

			for (int dot = 0; dot < DOT_SAMPLES; dot++)
				samples[dot] = shader(
					context, sheet_point(&canvas->scratch,
				                             col * DOTS_ACROSS + dot % DOTS_ACROSS,
				                             row * DOTS_DOWN + dot / DOTS_ACROSS));
			int count = samples_merge(samples, DOT_SAMPLES);

			if (count > FLAT_SAMPLES || floats_greatest(samples[0]) > FAINTEST)
				canvas_field(canvas, canvas_index(canvas, col, row), samples,
				             count);
		}
	}
}

struct cone {
	float x, y, peak, slope;
};

static floats cone_levels(const void *context, floats x, float y)
{
	const struct cone *cone = context;
	floats across = x - cone->x;

	return cone->peak -
	       floats_root(across * across + (y - cone->y) * (y - cone->y)) * cone->slope;
}

void field_draw_round(struct canvas *canvas, struct vec centre, double radius,
                      const struct ramp *ramp, double level)
{
	struct cone cone = {(float)centre.x, (float)centre.y, (float)level,
	                    (float)(level / radius)};

	field_draw_formula(canvas, cone_levels, &cone,
	                   cells_near(canvas->page, centre, centre, radius), ramp);
}
