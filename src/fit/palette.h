/*
 * Reduces colours to a terminal's palette, keeping hue before lightness. A colour that the palette
 * lacks can be mixed, as a shade of one colour over another.
 */
#ifndef MOTES_FIT_PALETTE_H
#define MOTES_FIT_PALETTE_H

#include "fit/glyphs.h"

enum { PALETTE_CACHE_BITS = 14, NEAREST_CACHE_BITS = 12 };

/* In a mixture, stands for the ground that is there already. */
enum { AS_IT_IS = 256, NO_SHADE = -1 };

struct swatch {
	double cones[3]; /* the light that each kind takes, which adds up in a mixture */
	double lightness, a, b, chroma; /* in the Oklab space, where equal steps look equal */
};

struct mixture {
	int16_t plain;       /* the best single colour */
	int16_t ground, ink; /* the best two, */
	int16_t shade;       /* and the shade that mixes them; NO_SHADE if `plain` is better */
};

struct palette {
	int first, end; /* the palette numbers in use */
	const struct shade *shades;
	double light[256]; /* of each value of a channel */
	struct swatch swatches[AS_IT_IS + 1];
	rgb colours[256];
	struct {
		uint32_t key;
		int number;
	} nearest[1 << NEAREST_CACHE_BITS];
	struct {
		uint64_t key;
		struct mixture found;
	} mixtures[1 << PALETTE_CACHE_BITS];
};

/* What we take the terminal's own 16 to be, until it tells us. */
extern const rgb typical_basic[BASIC_COLOURS];

/*
 * It must be all zeros the first time. 256 colours means 16 to 255, as themes redefine the rest.
 * Fewer means the basic 16.
 */
void palette_init(struct palette *palette, const struct style *style);
int palette_nearest(struct palette *palette, rgb colour);

/* For a colour that paint of this opacity has made of `ground`. */
struct mixture palette_mixture(struct palette *palette, rgb colour, rgb ground, bool opaque);

#endif
