#include "fit/palette.h"

#include <string.h>

/* Chromas in Oklab. */
#define GREY 0.012
#define TINTED 0.04
#define VIVID 0.12

/* Of squared errors in Oklab. */
struct weights {
	double lightness, chroma, hue;
};

/* What is translucent fades through many dark colours, and its hue must hold all the way. */
static const struct weights for_opaque = {1, 2.5, 5};
static const struct weights for_translucent = {1, 2, 9};
static const struct weights for_inks = {0.1, 2, 5};
static const struct weights for_mixtures = {1, 1.2, 2.5};

/*
 * A mixture's grain shows; and terminals differ in how they blend one, so colours that are far
 * apart may come out as neither. Where there is text there can be no mixture, so what is
 * translucent keeps to plain colours if it can.
 */
static const struct weights for_grain = {0.025, 0.05, 0.03};
#define GRAIN_OPAQUE 0.0002
#define GRAIN_TRANSLUCENT 0.0012

/* Not xterm's: most themes make yellow an amber, and soften the rest. */
const rgb typical_basic[BASIC_COLOURS] = {
	0x1c1c1c, 0x982810, 0x30a020, 0xd08810, 0x3050e0, 0xa040a8, 0x30a8d0, 0xc8c8c8,
	0x686868, 0xff4040, 0x60f060, 0xffe040, 0x6080ff, 0xff60ff, 0x60f0ff, 0xffffff};

enum { GROUNDS = 6, INKS = 32, KEY_IN_USE = 1 << 24 };

struct candidate {
	int number;
	double error;
	double offset[3]; /* from the wanted colour, in weighted lightness, chroma and hue */
};

/* For 0 to 1. Ours, so that every machine picks the same colours. */
static double cube_root(double value)
{
	double root = sqrt(sqrt(value));

	for (int i = 0; i < 4; i++)
		root = (2 * root + value / (root * root)) / 3;
	return root;
}

/* Oklab from the cube roots of the cones' light; or a change in it, from a change in those. */
static void to_lab(const double *roots, double *lab)
{
	lab[0] = 0.21045 * roots[0] + 0.79362 * roots[1] + -0.00407 * roots[2];
	lab[1] = 1.97800 * roots[0] + -2.42859 * roots[1] + 0.45059 * roots[2];
	lab[2] = 0.02590 * roots[0] + 0.78277 * roots[1] + -0.80867 * roots[2];
}

static struct swatch swatch_of(const struct palette *palette, rgb colour)
{
	const double flare = 0.004; /* no screen is quite black */
	double red = palette->light[rgb_red(colour)] + flare;
	double green = palette->light[rgb_green(colour)] + flare;
	double blue = palette->light[rgb_blue(colour)] + flare;
	double cones[] = {0.41222 * red + 0.53633 * green + 0.05145 * blue,
	                  0.21190 * red + 0.68070 * green + 0.10740 * blue,
	                  0.08830 * red + 0.28172 * green + 0.62998 * blue};
	double lab[3];

	to_lab((double[]){cube_root(cones[0]), cube_root(cones[1]), cube_root(cones[2])}, lab);
	return (struct swatch){{cones[0], cones[1], cones[2]},
	                       lab[0],
	                       lab[1],
	                       lab[2],
	                       sqrt(lab[1] * lab[1] + lab[2] * lab[2])};
}

static inline double difference(const struct swatch *want, const struct swatch *have,
                                const struct weights *weights)
{
	double lightness = want->lightness - have->lightness;
	double chroma = want->chroma - have->chroma;
	double hue = 2 * (want->chroma * have->chroma - (want->a * have->a + want->b * have->b));

	/* Grey for a colour is worse than too vivid a colour. */
	return weights->lightness * lightness * lightness +
	       (have->chroma < GREY ? 2 : 1) * weights->chroma * chroma * chroma +
	       weights->hue * hue;
}

void palette_init(struct palette *palette, const struct style *style)
{
	if (palette->end > 0) { /* or they are empty, and best left untouched */
		memset(palette->nearest, 0, sizeof palette->nearest);
		memset(palette->mixtures, 0, sizeof palette->mixtures);
	}
	palette->first = style->colours >= 256 ? BASIC_COLOURS : 0;
	palette->end = style->colours >= 256 ? 256 : BASIC_COLOURS;
	palette->shades = glyph_tables[style->glyphs].shades;
	for (int channel = 0; channel < 256; channel++)
		palette->light[channel] = channel_light(channel);
	for (int number = palette->first; number < palette->end; number++) {
		palette->colours[number] =
			number < BASIC_COLOURS ? typical_basic[number] : colour_of_palette(number);
		palette->swatches[number] = swatch_of(palette, palette->colours[number]);
	}
}

/* The basic colours are all vivid or grey, so a tint must be made vivid to survive. */
static struct swatch wanted(const struct palette *palette, rgb colour)
{
	struct swatch want = swatch_of(palette, colour);

	if (palette->end == BASIC_COLOURS && want.chroma > TINTED && want.chroma < VIVID) {
		want.a *= VIVID / want.chroma;
		want.b *= VIVID / want.chroma;
		want.chroma = VIVID;
	}
	return want;
}

/* Fills `best` with the `count` nearest numbers, nearest first. */
static void rank(const struct palette *palette, const struct swatch *want,
                 const struct weights *weights, struct candidate *best, int count)
{
	for (int i = 0; i < count; i++)
		best[i] = (struct candidate){.number = palette->first, .error = INFINITY};
	for (int number = palette->first; number < palette->end; number++) {
		double error = difference(want, &palette->swatches[number], weights);
		int at = count - 1;

		if (error >= best[at].error)
			continue;
		for (; at > 0 && error < best[at - 1].error; at--) {
			best[at].number = best[at - 1].number;
			best[at].error = best[at - 1].error;
		}
		best[at].number = number;
		best[at].error = error;
	}
}

int palette_nearest(struct palette *palette, rgb colour)
{
	uint32_t slot = colour * 0x9e3779b1U >> (32 - NEAREST_CACHE_BITS);

	if (palette->nearest[slot].key != (KEY_IN_USE | colour)) {
		struct swatch want = wanted(palette, colour);
		struct candidate best;

		rank(palette, &want, &for_opaque, &best, 1);
		palette->nearest[slot].key = KEY_IN_USE | colour;
		palette->nearest[slot].number = best.number;
	}
	return palette->nearest[slot].number;
}

/*
 * Near the wanted colour Oklab is as good as linear in light, so there offsets mix as light does.
 */
static void set_offsets(const struct palette *palette, const struct swatch *want,
                        struct candidate *candidates, int count)
{
	struct vec hue = want->chroma > 0
	                         ? (struct vec){want->a / want->chroma, want->b / want->chroma}
	                         : (struct vec){1, 0};
	double slopes[3];

	for (size_t cone = 0; cone < 3; cone++)
		slopes[cone] = cube_root(want->cones[cone]) / (3 * want->cones[cone]);
	for (struct candidate *candidate = candidates; candidate < candidates + count;
	     candidate++) {
		const double *cones = palette->swatches[candidate->number].cones;
		double lab[3];

		to_lab((double[]){(cones[0] - want->cones[0]) * slopes[0],
		                  (cones[1] - want->cones[1]) * slopes[1],
		                  (cones[2] - want->cones[2]) * slopes[2]},
		       lab);
		struct vec turned =
			vec_rotate((struct vec){lab[1], lab[2]}, (struct vec){hue.x, -hue.y});

		candidate->offset[0] = lab[0];
		candidate->offset[1] = turned.x * sqrt(for_mixtures.chroma);
		candidate->offset[2] = turned.y * sqrt(for_mixtures.hue);
	}
}

/* Tries every shade of one ink over one ground, and keeps any that beats `error`. */
static void try_pair(const struct palette *palette, const struct candidate *ground,
                     const struct candidate *ink, bool opaque, struct mixture *best, double *error)
{
	const struct swatch *under = &palette->swatches[ground->number];
	const struct swatch *over = &palette->swatches[ink->number];
	double grain =
		(opaque ? GRAIN_OPAQUE : GRAIN_TRANSLUCENT) + difference(over, under, &for_grain);
	double most_cover = palette->end == BASIC_COLOURS ? 0.4 : 1;

	for (int16_t shade = 0; grain < *error && palette->shades[shade].cover > 0 &&
	                        palette->shades[shade].cover < most_cover;
	     shade++) {
		/* A few dots are for light that is dying away; on a colour they look like dirt. */
		bool is_sparse = palette->shades[shade].cover < 0.2;
		double sum = is_sparse && ground->number != AS_IT_IS ? 4 * grain : grain;

		for (size_t axis = 0; axis < 3; axis++) {
			double offset = between(ground->offset[axis], ink->offset[axis],
			                        palette->shades[shade].cover);

			sum += offset * offset;
		}
		if (sum < *error) {
			*error = sum;
			*best = (struct mixture){best->plain, (int16_t)ground->number,
			                         (int16_t)ink->number, shade};
		}
	}
}

/* Whether paint has changed the ground's hue, and not just its lightness. */
static bool is_tinted(rgb colour, rgb ground)
{
	int red = rgb_red(colour) - rgb_red(ground);
	int green = rgb_green(colour) - rgb_green(ground);
	int blue = rgb_blue(colour) - rgb_blue(ground);
	int most = max_int(red, max_int(green, blue));
	int least = min_int(red, min_int(green, blue));

	return 5 * (most - least) > 2 * max_int(most, -least);
}

/* Where the ground shows through, grey for a colour looks like dirt, and so does olive for gold. */
static bool is_dirty(const struct palette *palette, int number, rgb colour)
{
	rgb have = palette->colours[number];
	bool is_golden =
		7 * rgb_red(colour) > 8 * rgb_green(colour) && rgb_green(colour) > rgb_blue(colour);

	return palette->swatches[number].chroma < GREY ||
	       (is_golden && rgb_red(have) <= rgb_green(have) && rgb_luma(have) < 220);
}

static struct mixture search(struct palette *palette, rgb colour, rgb ground, bool opaque)
{
	struct swatch want = wanted(palette, colour);
	const struct weights *weights = opaque ? &for_opaque : &for_translucent;
	bool is_fussy = !opaque && is_tinted(colour, ground);
	struct candidate grounds[GROUNDS + 1];
	struct candidate inks[INKS];
	int ink_count = min_int(INKS, palette->end - palette->first);
	struct mixture best = {.plain = AS_IT_IS, .shade = NO_SHADE};

	palette->swatches[AS_IT_IS] = swatch_of(palette, ground);
	grounds[0].number = AS_IT_IS;
	double error = grounds[0].error = difference(&want, &palette->swatches[AS_IT_IS], weights);

	rank(palette, &want, weights, grounds + 1, GROUNDS);
	rank(palette, &want, &for_inks, inks, ink_count);
	set_offsets(palette, &want, grounds, GROUNDS + 1);
	set_offsets(palette, &want, inks, ink_count);
	for (const struct candidate *one = grounds + 1; one <= grounds + GROUNDS; one++) {
		if ((one->error < error || (opaque && one == grounds + 1)) &&
		    !(is_fussy && is_dirty(palette, one->number, colour))) {
			error = one->error;
			best.plain = (int16_t)one->number;
		}
	}
	error = difference(&want, &palette->swatches[best.plain], &for_mixtures);
	for (const struct candidate *one = grounds; one <= grounds + GROUNDS; one++) {
		/*
		 * The basic colours are so far apart that any other ground would not match the
		 * edges.
		 */
		if ((palette->end == BASIC_COLOURS && one->number != best.plain) ||
		    (one != grounds && is_fussy && is_dirty(palette, one->number, colour)))
			continue;
		for (const struct candidate *ink = inks; ink < inks + ink_count; ink++)
			if (!(is_fussy && is_dirty(palette, ink->number, colour)))
				try_pair(palette, one, ink, opaque, &best, &error);
	}
	return best;
}

struct mixture palette_mixture(struct palette *palette, rgb colour, rgb ground, bool opaque)
{
	uint64_t key = (uint64_t)ground << 32 | (uint64_t)opaque << 25 | KEY_IN_USE | colour;
	size_t slot = key * 0x9e3779b97f4a7c15U >> (64 - PALETTE_CACHE_BITS);

	if (palette->mixtures[slot].key != key) {
		palette->mixtures[slot].key = key;
		palette->mixtures[slot].found = search(palette, colour, ground, opaque);
	}
	return palette->mixtures[slot].found;
}
