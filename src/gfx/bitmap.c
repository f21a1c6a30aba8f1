#include "gfx/bitmap.h"

enum { FAINTEST_PIXEL = 8 }; /* in opacity */

/* The samples from `first` up to `end` along one side, and where they fall in the bitmap. */
struct axis {
	int first, end;
	double start, step; /* in pixels */
};

static struct axis axis_for(double corner, double size, int pixels)
{
	int first = round_int(corner / SAMPLE_SIZE);
	int end = max_int(round_int((corner + size) / SAMPLE_SIZE), first + 1);
	double step = (double)pixels / (end - first);

	return (struct axis){first, end, -first * step, step};
}

/* The mean light in a rectangle, given in pixels. What lies outside the bitmap counts as clear. */
static rgba mean_within(const struct bitmap *bitmap, struct vec from, struct vec to)
{
	int first_x = max_int(floor_int(from.x), 0);
	int end_x = min_int(ceil_int(to.x), bitmap->width);
	rgba sum = RGBA_NONE;

	for (int y = max_int(floor_int(from.y), 0); y < min_int(ceil_int(to.y), bitmap->height);
	     y++) {
		const paint *row = bitmap->pixels + (size_t)y * (size_t)bitmap->width;
		rgba line = RGBA_NONE;

		for (int x = first_x; x < end_x; x++)
			line += rgba_of_paint(row[x]) *
			        (float)(lesser(x + 1, to.x) - greater(x, from.x));
		sum += line * (float)(lesser(y + 1, to.y) - greater(y, from.y));
	}
	return sum / (float)((to.x - from.x) * (to.y - from.y));
}

void bitmap_draw(const struct bitmap *bitmap, struct vec corner, struct vec size, struct page *page)
{
	struct axis across = axis_for(corner.x, size.x, bitmap->width);
	struct axis down = axis_for(corner.y, size.y, bitmap->height);

	for (int y = down.first; y < down.end; y++) {
		for (int x = across.first; x < across.end; x++) {
			struct vec from = {across.start + x * across.step,
			                   down.start + y * down.step};
			paint coat = paint_of_rgba(mean_within(
				bitmap, from, vec_add(from, (struct vec){across.step, down.step})));

			if (paint_opacity(coat) >= FAINTEST_PIXEL)
				page_plot_pixel(page, x, y, coat);
		}
	}
}

void bitmap_draw_outline(const struct bitmap *bitmap, struct vec corner, struct vec size,
                         struct page *page, uint64_t pen)
{
	const float half_covered =
		0.33F; /* between that of sharp pixels and that of smoothed ones */
	struct axis across = axis_for(corner.x, size.x, bitmap->width);
	struct axis down = axis_for(corner.y, size.y, bitmap->height);
	/* At least a pixel is read, so that an enlarged outline is smooth. */
	struct vec reach = {greater(across.step, 1) / 2, greater(down.step, 1) / 2};

	for (int y = down.first; y < down.end; y++) {
		for (int x = across.first; x < across.end; x++) {
			struct vec at = {across.start + (x + 0.5) * across.step,
			                 down.start + (y + 0.5) * down.step};

			if (mean_within(bitmap, vec_sub(at, reach), vec_add(at, reach))[ALPHA] >
			    half_covered)
				page_plot(page, x, x, y, pen);
		}
	}
}

paint bitmap_silhouette(const struct bitmap *bitmap)
{
	enum { SAME_COLOUR = 9 * 32 * 32 };
	const paint *end = bitmap->pixels + (size_t)bitmap->width * (size_t)bitmap->height;
	bool has_gaps = false;
	paint first = 0;

	for (const paint *pixel = bitmap->pixels; pixel < end; pixel++) {
		if (paint_opacity(*pixel) <= OPAQUE / 2)
			has_gaps = true;
		else if (first == 0)
			first = *pixel;
		else if (rgb_distance(first, *pixel) > SAME_COLOUR)
			return 0;
	}
	return has_gaps ? first : 0;
}
