/*
 * Reduces colours to a terminal's palette, keeping hue before lightness. A colour that the palette
 * lacks can be mixed, as a shade of one colour over another.
 */
#ifndef MOTES_FIT_PALETTE_H
#define MOTES_FIT_PALETTE_H

#include "fit/glyphs.h"
#include "gfx/rgba.h"

enum { PALETTE_CACHE_BITS = 14 };

/* In a mixture, stands for the ground that is there already. */
enum { AS_IT_IS = 256, NO_SHADE = -1 };

struct mixture {
	int16_t plain;       /* the best single colour */
	int16_t rim;         /* the same with far more care for hue, for an edge of the mixture */
	int16_t ground, ink; /* the best two, */
	int16_t shade;       /* and the shade that mixes them; NO_SHADE if `plain` is better */
};

/* Four colours. */
struct swatches {
	floats red, green, blue;
};

struct palette {
	int first, end; /* the palette numbers in use */
	const struct shade *shades;
	rgb colours[256];
	struct swatches swatches[256 / LANES];
	struct known_mixture {
		uint32_t key;
		rgb ground;
		struct mixture mixture;
	} known[1 << PALETTE_CACHE_BITS];
};

/* What we take the terminal's own 16 to be, until it tells us. */
extern const rgb typical_basic[BASIC_COLOURS];

/*
 * It must be all zeros the first time. 256 colours means 16 to 255, as themes redefine the rest.
 * Fewer means the basic 16.
 */
void palette_init(struct palette *palette, const struct style *style);
int palette_nearest(struct palette *palette, rgb colour);

/* For a colour that paint has made of `ground`, which is never used plain for opaque paint. */
int palette_plain(struct palette *palette, rgb colour, rgb ground, bool opaque);
struct mixture palette_mixture(struct palette *palette, rgb colour, rgb ground, bool opaque);

#endif
