#include "sim/fields.h"

#include <stdlib.h>

#include "base/alloc.h"

#define BLAST_SPEED 0.2 /* at its centre, in radii a tick */
#define WELL_REACH 3.0  /* in radii */
#define WELL_PULL 2.2

void fields_free(struct fields *fields)
{
	for (size_t mark = 0; mark < MARK_KINDS; mark++) {
		free(fields->felt[mark]);
		free(fields->left[mark]);
	}
}

void fields_fit(struct fields *fields, const struct page *page)
{
	size_t words = bits_words(grid_area(&page->grid));

	fields_free(fields);
	fields->page = page;
	for (size_t mark = 0; mark < MARK_KINDS; mark++) {
		fields->felt[mark] = xcalloc(words, sizeof(uint64_t));
		fields->left[mark] = xcalloc(words, sizeof(uint64_t));
	}
}

void fields_end_tick(struct fields *fields)
{
	fields->blast.radius = 0;
	for (size_t mark = 0; mark < MARK_KINDS; mark++) {
		uint64_t *old = fields->felt[mark];

		fields->felt[mark] = fields->left[mark];
		fields->left[mark] = old;
		bits_clear(old, grid_area(&fields->page->grid));
	}
}

struct vec fields_kick(const struct fields *fields, struct vec at)
{
	if (!circle_holds(&fields->blast, at))
		return (struct vec){0, 0};
	/* From just below the centre, so that what is right there goes up. */
	struct vec away = vec_sub(at, vec_add(fields->blast.at, (struct vec){0, 1}));
	double distance = greater(vec_length(away), 1);

	return vec_scale(away, BLAST_SPEED * (fields->blast.radius - 0.6 * distance) / distance);
}

/* It pulls a little to one side, so that things spiral in. */
struct vec fields_pull(const struct fields *fields, struct vec at)
{
	struct circle reach = {fields->well.at, WELL_REACH * fields->well.radius};

	if (!circle_holds(&reach, at))
		return (struct vec){0, 0};
	struct vec toward = vec_rotate(vec_sub(reach.at, at), (struct vec){0.95, -0.31});
	double distance = greater(vec_length(toward), 1);

	return vec_scale(toward, WELL_PULL * (1 - distance / reach.radius) / distance);
}

/* The flow is pushed aside by the width of a dome, and below that closes in again slowly. */
struct vec fields_part(const struct fields *fields, struct vec at)
{
	double radius = fields->umbrella.radius;
	struct vec offset = vec_sub(at, fields->umbrella.at);

	if (fabs(offset.x) >= 3 * radius || offset.y <= -radius)
		return at;
	double nearness = 1 - fabs(offset.x) / (3 * radius);
	double width = offset.y < 0 ? sqrt(radius * radius - offset.y * offset.y)
	                            : radius * (1 - smoothstep(offset.y / (6 * radius)));

	return (struct vec){at.x + copysign(width * nearness * nearness, offset.x), at.y};
}
