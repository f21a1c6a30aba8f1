#include "gfx/palette.h"

#include <stdlib.h>
#include <string.h>

#include "base/maths.h"

/* Chromas and a lightness, in Oklab. */
#define BARELY_TINTED 0.03
#define TINTED 0.055
#define VIVID 0.12
#define DARK 0.4

/* How much of a cell eight braille dots cover, of 255. */
enum { DOT_COVER = 90 };

enum { KEY_NEAREST = 1 << 24, KEY_MIXTURE = 2 << 24, CANDIDATES = 16 };

/* For 0 to 1. Ours, like the gamma curve, so that every machine picks the same colours. */
static double cube_root(double value)
{
	double root = sqrt(sqrt(value));

	for (int i = 0; i < 4 && root > 0; i++)
		root = (2 * root + value / (root * root)) / 3;
	return root;
}

static double linear(int channel)
{
	double value = channel / 255.0;

	return value * value * (0.76 + 0.24 * value);
}

static struct lab lab_of(rgb colour)
{
	double red = linear(rgb_red(colour));
	double green = linear(rgb_green(colour));
	double blue = linear(rgb_blue(colour));
	double l = cube_root(0.41222 * red + 0.53633 * green + 0.05145 * blue);
	double m = cube_root(0.21190 * red + 0.68070 * green + 0.10740 * blue);
	double s = cube_root(0.08830 * red + 0.28172 * green + 0.62998 * blue);
	double a = 1.97800 * l - 2.42859 * m + 0.45059 * s;
	double b = 0.02590 * l + 0.78277 * m - 0.80867 * s;

	return (struct lab){0.21045 * l + 0.79362 * m - 0.00407 * s, a, b, sqrt(a * a + b * b)};
}

static double difference(const struct lab *want, const struct lab *have)
{
	double lightness = want->lightness - have->lightness;
	double chroma = want->chroma - have->chroma;
	double a = want->a - have->a;
	double b = want->b - have->b;
	double hue_squared = a * a + b * b - chroma * chroma;

	/* Too grey is worse than too vivid, and the wrong hue is worst. */
	double chroma_weight = chroma < 0 ? 0.8 : have->chroma < 0.01 ? 6 : 3;

	return lightness * lightness + chroma_weight * chroma * chroma + 8 * hue_squared;
}

void palette_init(struct palette *palette, int colours)
{
	/* Not xterm's: most themes make yellow an amber, and soften the rest. */
	static const rgb typical[] = {0x1c1c1c, 0x982810, 0x30a020, 0xd08810, 0x3050e0, 0xa040a8,
	                              0x30a8d0, 0xc8c8c8, 0x686868, 0xff4040, 0x60f060, 0xffe040,
	                              0x6080ff, 0xff60ff, 0x60f0ff, 0xffffff};

	memset(palette, 0, sizeof *palette);
	palette->first = colours == 256 ? 16 : 0;
	palette->end = colours == 256 ? 256 : 16;
	for (int number = palette->first; number < palette->end; number++)
		palette->labs[number] =
			lab_of(number < 16 ? typical[number] : colour_of_palette(number));
}

/* Fills `best` with the `count` nearest numbers, nearest first. */
static void rank(const struct palette *palette, const struct lab *want, uint8_t *best, int count)
{
	double scores[CANDIDATES];

	for (int i = 0; i < count; i++)
		scores[i] = INFINITY;
	for (int number = palette->first; number < palette->end; number++) {
		double score = difference(want, &palette->labs[number]);
		int at = count;

		for (; at > 0 && score < scores[at - 1]; at--) {
			if (at < count) {
				scores[at] = scores[at - 1];
				best[at] = best[at - 1];
			}
		}
		if (at < count) {
			scores[at] = score;
			best[at] = (uint8_t)number;
		}
	}
}

static struct lab lab_mix(const struct lab *ground, const struct lab *dots)
{
	double part = DOT_COVER / 255.0;
	double a = ground->a + (dots->a - ground->a) * part;
	double b = ground->b + (dots->b - ground->b) * part;

	return (struct lab){ground->lightness + (dots->lightness - ground->lightness) * part, a, b,
	                    sqrt(a * a + b * b)};
}

/* Dots show, the more so with contrast, and dark ones look like dirt. */
static double cost_of_texture(const struct lab *ground, const struct lab *dots)
{
	return 0.02 * difference(ground, dots) +
	       (dots->lightness > ground->lightness ? 0.0002 : 0.0005);
}

static struct mixture search(const struct palette *palette, rgb colour, int candidates)
{
	struct lab want = lab_of(colour);
	uint8_t near[CANDIDATES] = {0};

	/* The basic colours are all vivid or grey, so a tint must be made vivid to survive. */
	if (palette->end == 16 && want.chroma > TINTED && want.chroma < VIVID &&
	    want.lightness > DARK) {
		double boost = VIVID / want.chroma;

		want = (struct lab){want.lightness, want.a * boost, want.b * boost, VIVID};
	}

	rank(palette, &want, near, candidates);
	struct mixture best = {near[0], near[0]};
	double best_score = difference(&want, &palette->labs[near[0]]);

	/* There are greys enough without mixing. */
	for (int i = 0;
	     i < candidates / 4 && want.chroma > (palette->end == 16 ? TINTED : BARELY_TINTED);
	     i++) {
		for (int j = 0; j < candidates; j++) {
			const struct lab *ground = &palette->labs[near[i]];
			const struct lab *dots = &palette->labs[near[j]];
			struct lab mixed = lab_mix(ground, dots);
			double score = difference(&want, &mixed) + cost_of_texture(ground, dots);

			if (score < best_score) {
				best_score = score;
				best = (struct mixture){near[i], near[j]};
			}
		}
	}
	return best;
}

static inline struct mixture look_up(struct palette *palette, uint32_t key, int candidates)
{
	uint32_t slot = key * 0x9e3779b1U >> (32 - PALETTE_CACHE_BITS);

	if (palette->cache[slot].key != key) {
		palette->cache[slot].key = key;
		palette->cache[slot].found = search(palette, key & RGB_WHITE, candidates);
	}
	return palette->cache[slot].found;
}

int palette_nearest(struct palette *palette, rgb colour)
{
	return look_up(palette, KEY_NEAREST | colour, 1).ground;
}

struct mixture palette_mixture(struct palette *palette, rgb colour)
{
	return look_up(palette, KEY_MIXTURE | colour, CANDIDATES);
}

static int cube_level(int channel)
{
	return channel < 48 ? 0 : max_int((channel - 35) / 40, 1);
}

static int squared_distance(rgb a, rgb b)
{
	int red = rgb_red(a) - rgb_red(b);
	int green = rgb_green(a) - rgb_green(b);
	int blue = rgb_blue(a) - rgb_blue(b);

	return red * red + green * green + blue * blue;
}

int palette_round(rgb colour)
{
	int mean = (rgb_red(colour) + rgb_green(colour) + rgb_blue(colour)) / 3;
	int grey = 232 + clamp_int((mean - 3) / 10, 0, 23);
	int cube = 16 + 36 * cube_level(rgb_red(colour)) + 6 * cube_level(rgb_green(colour)) +
	           cube_level(rgb_blue(colour));

	return squared_distance(colour, colour_of_palette(grey)) <
	                       squared_distance(colour, colour_of_palette(cube))
	               ? grey
	               : cube;
}
