/* What effects feel of each other. One sets a field and another reads it; neither knows who. */
#ifndef MOTES_SIM_FIELDS_H
#define MOTES_SIM_FIELDS_H

#include "base/bits.h"
#include "gfx/page.h"

/* Left on cells in one tick, and felt in the next: so the order of the effects does not matter. */
enum mark { MARK_HEAT, MARK_WET, MARK_STIR, MARK_KINDS };

/* There is none while the radius is 0. */
struct circle {
	struct vec at;
	double radius;
};

struct fields {
	struct circle well;     /* swallows what is inside, and pulls from further off */
	struct circle blast;    /* throws things outwards, in this tick only */
	struct circle umbrella; /* what falls flows round it */
	double wind;            /* a speed to the right */
	const struct page *page;
	uint64_t *felt[MARK_KINDS], *left[MARK_KINDS];
};

/* Keeps the circles and the wind, so it also serves for a new size. */
void fields_fit(struct fields *fields, const struct page *page);
void fields_free(struct fields *fields);
void fields_end_tick(struct fields *fields);

/* Where something that falls is seen, once the umbrella has parted the flow. */
struct vec fields_part(const struct fields *fields, struct vec at);

static inline bool circle_holds(const struct circle *circle, struct vec at)
{
	struct vec offset = vec_sub(at, circle->at);

	return vec_dot(offset, offset) < circle->radius * circle->radius;
}

/* What the blast, and the well, add to the velocity of a light thing. */
struct vec fields_kick(const struct fields *fields, struct vec at);
struct vec fields_pull(const struct fields *fields, struct vec at);

static inline struct vec fields_force(const struct fields *fields, struct vec at)
{
	if (fields->well.radius + fields->blast.radius == 0)
		return (struct vec){0, 0};
	return vec_add(fields_kick(fields, at), fields_pull(fields, at));
}

static inline void fields_mark(struct fields *fields, enum mark mark, struct vec at)
{
	size_t cell;

	if (page_find(fields->page, at, &cell))
		bits_add(fields->left[mark], cell);
}

static inline bool fields_feel(const struct fields *fields, enum mark mark, struct vec at)
{
	size_t cell;

	return page_find(fields->page, at, &cell) && bits_has(fields->felt[mark], cell);
}

#endif
