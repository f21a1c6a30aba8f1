#include "gfx/tones.h"

/* The pieces that regions cut two tones into. Each has a sample at least. */
struct parts {
	int count;
	struct region all[SAMPLES];
};

static void add_part(struct parts *parts, uint32_t mask, paint coat)
{
	int i = 0;

	if (mask == 0)
		return;
	while (i < parts->count && parts->all[i].coat != coat)
		i++;
	if (i == parts->count)
		parts->all[parts->count++] = (struct region){0, coat};
	parts->all[i].mask |= mask;
}

/* The part whose loss would show most, if all took this paint; the largest if there is no paint. */
static const struct region *most_missed(const struct parts *parts, const paint *kept)
{
	const struct region *best = parts->all;
	int best_loss = 0;

	for (const struct region *part = parts->all; part < parts->all + parts->count; part++) {
		int loss = bits_count(part->mask) *
		           (kept != NULL ? paint_distance(part->coat, *kept) : 1);

		if (loss > best_loss) {
			best_loss = loss;
			best = part;
		}
	}
	return best;
}

/* A tone keeps its paint unless much is added to it, which saves pens. Bare stays bare: no halo. */
static void absorb(struct region *tone, const struct region *part)
{
	int more = bits_count(part->mask);
	int total = bits_count(tone->mask) + more;

	tone->mask |= part->mask;
	if (total > 0 && 4 * more >= total && tone->coat != 0 && part->coat != 0)
		tone->coat = paint_mix(tone->coat, part->coat, more * OPAQUE / total);
}

static struct tones keep_two(const struct parts *parts)
{
	const struct region *first = most_missed(parts, NULL);
	const struct region *second = most_missed(parts, &first->coat);
	struct region kept[] = {*first, *second};

	for (const struct region *part = parts->all; part < parts->all + parts->count; part++)
		if (part != first && part != second)
			absorb(&kept[paint_distance(part->coat, second->coat) <
			             paint_distance(part->coat, first->coat)],
			       part);
	return tones_make(kept[1].mask, kept[0].coat, kept[1].coat);
}

void tones_add_regions(struct tones *tones, const struct region *regions, int count)
{
	struct parts parts;
	uint32_t left = ALL_SAMPLES;

	parts.count = 0;
	for (const struct region *region = regions; region < regions + count; region++) {
		add_part(&parts, region->mask & ~tones->mask,
		         paint_over(tones->outside, region->coat));
		add_part(&parts, region->mask & tones->mask,
		         paint_over(tones->inside, region->coat));
		left &= ~region->mask;
	}
	add_part(&parts, left & ~tones->mask, tones->outside);
	add_part(&parts, left & tones->mask, tones->inside);
	if (parts.count > 2)
		*tones = keep_two(&parts);
	else if (parts.count > 0)
		*tones = tones_make(~parts.all[0].mask, parts.all[0].coat,
		                    parts.all[parts.count - 1].coat);
}
