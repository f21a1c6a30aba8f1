/* Chooses palette numbers for RGB colours, keeping hue before lightness. */
#ifndef MOTES_GFX_PALETTE_H
#define MOTES_GFX_PALETTE_H

#include "base/colour.h"

enum { PALETTE_CACHE_BITS = 10 };

/* A colour in the Oklab space, where equal steps look equal. */
struct lab {
	double lightness, a, b, chroma;
};

/* A background and the dots over it that together come nearest. Equal when one colour is best. */
struct mixture {
	uint8_t ground, dots;
};

struct palette {
	int first, end; /* the palette numbers in use */
	struct lab labs[256];
	struct {
		uint32_t key;
		struct mixture found;
	} cache[1 << PALETTE_CACHE_BITS];
};

/* 256 colours means 16 to 255, as themes redefine the rest. Fewer means the basic 16. */
void palette_init(struct palette *palette, int colours);
int palette_nearest(struct palette *palette, rgb colour);
struct mixture palette_mixture(struct palette *palette, rgb colour);

/* The plain nearest of 16 to 255, for users' 24-bit colours. */
int palette_round(rgb colour);

#endif
