#include "output/pictures/inks.h"

#include <limits.h>

void inks_clear(struct inks *inks)
{
	while (inks->used_count > 0)
		inks->slots[inks->used[--inks->used_count]].count = 0;
	inks->chosen_count = 0;
}

static inline struct ink_slot *find(struct inks *inks, rgb colour)
{
	size_t at = (colour * 0x9e3779b1U >> 16) % INK_SLOTS;

	while (inks->slots[at].count != 0 && inks->slots[at].colour != colour)
		at = (at + 1) % INK_SLOTS;
	return &inks->slots[at];
}

void inks_count(struct inks *inks, rgb colour, uint32_t pixels)
{
	struct ink_slot *slot = find(inks, colour);

	if (slot->count > 0) {
		slot->count += pixels;
	} else if (inks->used_count < MOST_COUNTED) {
		*slot = (struct ink_slot){colour, pixels, INT_MAX, 0};
		inks->used[inks->used_count++] = (uint16_t)(slot - inks->slots);
	}
}

/*
 * Takes a colour, and returns the one that is now worst served: by how far off, and how much it
 * shows.
 */
static struct ink_slot *choose(struct inks *inks, rgb colour)
{
	struct ink_slot *worst = NULL;
	double worst_error = 0;

	for (size_t i = 0; i < inks->used_count; i++) {
		struct ink_slot *slot = &inks->slots[inks->used[i]];
		int distance = rgb_distance(slot->colour, colour);

		if (distance < slot->distance) {
			slot->distance = distance;
			slot->index = (uint8_t)inks->chosen_count;
		}
		if ((double)slot->distance * slot->count > worst_error) {
			worst_error = (double)slot->distance * slot->count;
			worst = slot;
		}
	}
	inks->chosen[inks->chosen_count++] = colour;
	return worst;
}

void inks_choose(struct inks *inks)
{
	struct ink_slot *next = &inks->slots[inks->used[0]];

	for (size_t i = 1; i < inks->used_count; i++)
		if (inks->slots[inks->used[i]].count > next->count)
			next = &inks->slots[inks->used[i]];
	while (next != NULL && inks->chosen_count < MOST_INKS)
		next = choose(inks, next->colour);
}

int inks_exact(struct inks *inks, rgb colour)
{
	const struct ink_slot *slot = find(inks, colour);

	return slot->count > 0 && slot->distance == 0 ? slot->index : NO_INK;
}

int inks_nearest(struct inks *inks, rgb colour)
{
	const struct ink_slot *slot = find(inks, colour);
	int best = 0;

	if (slot->count > 0)
		return slot->index;
	for (int i = 1; i < inks->chosen_count; i++)
		if (rgb_distance(inks->chosen[i], colour) <
		    rgb_distance(inks->chosen[best], colour))
			best = i;
	return best;
}
