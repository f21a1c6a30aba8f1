#include "fit/palette.h"

#include <stdlib.h>
#include <string.h>

/* How much an error of saturation, and of hue, counts beside one of luma. */
#define SATURATION_WEIGHT 1.2F
#define HUE_WEIGHT 2.5F
#define NEUTRAL 4.0F /* a colour with less chroma has no hue to keep */
/* Below this luma a colour is mostly its tint, so both count for more. */
#define DARK 45.0F
/* Too grey a colour looks like dirt, so a lack of saturation counts this many times more again. */
#define DIRT 1.2F
/* And this many times more for translucent paint whose chroma is over this part of its luma. */
#define LIGHT_DIRT 10.0F
#define TINTED_LIGHT 0.3F
/*
 * A faint tint can turn far, as from gold to olive, by a small step. A radian counts as this much
 * luma.
 */
#define TURN 30.0F

/*
 * A rim that is lighter or darker looks lit or shaded, but one of another hue looks wrong. So a
 * turn of hue by a radian counts there as this much luma.
 */
#define RIM_TURN 60.0F
#define MOST_RIM_TURN 3.0F /* times the chroma, which is also what grey costs */

/* The part of the square distance between a mixture's two colours that shows as grain. */
#define GRAIN 0.015F
/* Some terminals blend a shade's values, and some its light. We aim this far towards the second. */
#define LIGHT_BLENDING 0.3F

/* The basic colours are all vivid or grey, so with them a tint must be made vivid to survive. */
#define TINTED 14.0F
#define VIVID 45.0F
#define BASIC_LUMA_WEIGHT 0.6F
#define BASIC_MOST_COVER 0.4

/* Not xterm's: most themes make yellow an amber, and soften the rest. */
const rgb typical_basic[BASIC_COLOURS] = {
	0x1c1c1c, 0x982810, 0x30a020, 0xd08810, 0x3050e0, 0xa040a8, 0x30a8d0, 0xc8c8c8,
	0x686868, 0xff4040, 0x60f060, 0xffe040, 0x6080ff, 0xff60ff, 0x60f0ff, 0xffffff};

enum axis { LUMA, SATURATION, HUE };
enum { GROUNDS = 4, NOT_SEARCHED = NO_SHADE - 1, KEY_IN_USE = 1 << 24 };

/* How far a colour misses the wanted one: in luma, saturation and hue, each with its weight. */
struct yardstick {
	floats per_channel[3]; /* what a step of each adds to the three misses */
	floats of_black;
	float dirt, turn; /* more weight for a lack of saturation, and for hue */
};

/* Of four colours. */
struct misses {
	floats luma, saturation, hue;
};

struct nearest {
	int number;
	float error;
};

static struct swatches swatches_of(rgb colour)
{
	return (struct swatches){floats_all((float)rgb_red(colour)),
	                         floats_all((float)rgb_green(colour)),
	                         floats_all((float)rgb_blue(colour))};
}

void palette_init(struct palette *palette, const struct style *style)
{
	if (palette->end > 0) /* or it is empty, and best left untouched */
		memset(palette->known, 0, sizeof palette->known);
	palette->first = style->colours >= 256 ? BASIC_COLOURS : 0;
	palette->end = style->colours >= 256 ? 256 : BASIC_COLOURS;
	palette->shades = glyph_tables[style->glyphs].shades;
	for (int number = palette->first; number < palette->end; number++) {
		rgb colour =
			number < BASIC_COLOURS ? typical_basic[number] : colour_of_palette(number);
		struct swatches *swatches = &palette->swatches[number / LANES];

		palette->colours[number] = colour;
		swatches->red[number % LANES] = (float)rgb_red(colour);
		swatches->green[number % LANES] = (float)rgb_green(colour);
		swatches->blue[number % LANES] = (float)rgb_blue(colour);
	}
}

/* Luma and two axes of chroma, in which distance is that of RGB weighted 2:4:1. */
static floats opponents_of(floats channels)
{
	float red = channels[RED];
	float green = channels[GREEN];
	float blue = channels[BLUE];

	return (floats){(2 * red + 4 * green + blue) / 7, (red - green) * sqrtf(4.0F / 21),
	                (blue - (red + 2 * green) / 3) * sqrtf(6.0F / 49), 0};
}

static struct yardstick yardstick_for(const struct palette *palette, rgb colour)
{
	bool is_basic = palette->end == BASIC_COLOURS;
	floats want = opponents_of(channels_of(colour));
	float chroma = sqrtf(want[1] * want[1] + want[2] * want[2]);
	struct vec way =
		chroma > 0 ? (struct vec){want[1] / chroma, want[2] / -chroma} : (struct vec){1, 0};
	float darkness = (float)clamp(DARK * DARK / (want[0] * want[0] + 1), 1, 6);
	floats weights =
		floats_root((floats){is_basic ? BASIC_LUMA_WEIGHT * BASIC_LUMA_WEIGHT : 1,
	                             (chroma > NEUTRAL ? SATURATION_WEIGHT : HUE_WEIGHT) * darkness,
	                             HUE_WEIGHT * darkness, 0});
	struct yardstick yardstick;

	if (is_basic && chroma > TINTED && chroma < VIVID)
		chroma = VIVID;
	for (int channel = RED; channel <= BLUE; channel++) {
		floats step = opponents_of(channels_of(0x10000U >> 8 * channel));
		struct vec turned = vec_rotate((struct vec){step[1], step[2]}, way);

		yardstick.per_channel[channel] =
			(floats){step[0], (float)turned.x, (float)turned.y, 0} * weights;
	}
	yardstick.of_black = (floats){-want[0], -chroma, 0, 0} * weights;
	yardstick.dirt = DIRT;
	yardstick.turn =
		chroma > NEUTRAL && !is_basic ? TURN * TURN / (chroma * chroma) / darkness : 0;
	return yardstick;
}

/* For the ground that is there already, and for colours to mix with. */
static struct yardstick without_dirt(struct yardstick yardstick)
{
	yardstick.dirt = yardstick.turn = 0;
	return yardstick;
}

static inline floats miss_along(const struct yardstick *yardstick, enum axis axis,
                                struct swatches colours)
{
	return colours.red * yardstick->per_channel[RED][axis] +
	       colours.green * yardstick->per_channel[GREEN][axis] +
	       colours.blue * yardstick->per_channel[BLUE][axis] + yardstick->of_black[axis];
}

static inline struct misses misses_of(const struct yardstick *yardstick, struct swatches colours)
{
	return (struct misses){miss_along(yardstick, LUMA, colours),
	                       miss_along(yardstick, SATURATION, colours),
	                       miss_along(yardstick, HUE, colours)};
}

static inline floats error_of(const struct yardstick *yardstick, struct swatches colours)
{
	struct misses miss = misses_of(yardstick, colours);
	floats lack = floats_min(miss.saturation, floats_all(0));

	return miss.luma * miss.luma + miss.saturation * miss.saturation +
	       lack * lack * yardstick->dirt + miss.hue * miss.hue * (1 + yardstick->turn);
}

/* Fills `best` with the `count` nearest numbers, nearest first. */
static void rank(const struct palette *palette, const struct yardstick *yardstick,
                 struct nearest *best, int count)
{
	for (int i = 0; i < count; i++)
		best[i] = (struct nearest){palette->first, INFINITY};
	for (int first = palette->first; first < palette->end; first += LANES) {
		struct swatches colours = palette->swatches[first / LANES];
		floats errors = error_of(yardstick, colours);

		for (int lane = 0; lane < LANES && floats_least(errors) < best[count - 1].error;
		     lane++) {
			int at = count - 1;

			if (errors[lane] >= best[at].error)
				continue;
			for (; at > 0 && errors[lane] < best[at - 1].error; at--)
				best[at] = best[at - 1];
			best[at] = (struct nearest){first + lane, errors[lane]};
		}
	}
}

/* A palette cannot tell colours this near apart, so they share one search. Greys stay grey. */
static inline rgb coarsened(rgb colour)
{
	/* The greys and the dark colours lie closer together than the rest. */
	int step = abs(rgb_red(colour) - rgb_blue(colour)) < 64 ? 4 : 8;
	int green = (rgb_green(colour) & -step) + step / 2 - 1;
	int red = (rgb_red(colour) - rgb_green(colour) + 4) & -8;
	int blue = (rgb_blue(colour) - rgb_green(colour) + 4) & -8;

	return rgb_make(clamp_int(green + red, 0, 255), green, clamp_int(green + blue, 0, 255));
}

static inline floats blend(floats ground, floats ink, float cover)
{
	return floats_between(floats_between(ground, ink, cover),
	                      floats_root(floats_between(ground * ground, ink * ink, cover)),
	                      LIGHT_BLENDING);
}

/*
 * Whether the line from the ground to any of four inks passes near enough to the wanted colour for
 * a mixture to beat an error. Few do, and the rest need not be tried.
 */
static inline bool any_is_in_line(floats ground, const struct misses *inks, floats grain,
                                  float error)
{
	floats luma = inks->luma - ground[LUMA];
	floats saturation = inks->saturation - ground[SATURATION];
	floats hue = inks->hue - ground[HUE];
	floats along = floats_min(luma * ground[LUMA] + saturation * ground[SATURATION] +
	                                  hue * ground[HUE],
	                          floats_all(0));
	floats least = floats_sum(ground * ground) -
	               along * along / (luma * luma + saturation * saturation + hue * hue + 1);

	/* Blending light bends the line a little. */
	return floats_least(grain + 0.7F * least) < error;
}

/* Tries every shade of four inks over a ground, and keeps any that beats `error`. */
static void try_shades(const struct palette *palette, const struct yardstick *yardstick,
                       struct mixture trial, struct swatches under, floats grain,
                       struct mixture *best, float *error)
{
	struct swatches inks = palette->swatches[trial.ink / LANES];
	/* The basic colours are so far apart that a denser shade would be another colour. */
	double most_cover = palette->end == BASIC_COLOURS ? BASIC_MOST_COVER : 1;

	for (trial.shade = 0; palette->shades[trial.shade].cover > 0 &&
	                      palette->shades[trial.shade].cover < most_cover;
	     trial.shade++) {
		float cover = (float)palette->shades[trial.shade].cover;
		/* A few dots are for light that is dying away; on a colour they look like dirt. */
		float coarseness =
			cover < 0.2F && trial.ground != AS_IT_IS ? 4 : (float)lesser(4 * cover, 1);
		floats errors =
			grain * coarseness +
			error_of(yardstick, (struct swatches){blend(under.red, inks.red, cover),
		                                              blend(under.green, inks.green, cover),
		                                              blend(under.blue, inks.blue, cover)});

		for (int lane = 0; lane < LANES && floats_least(errors) < *error; lane++) {
			if (errors[lane] < *error && grain[lane] > 0) {
				*error = errors[lane];
				*best = trial;
				best->ink = (int16_t)(trial.ink + lane);
			}
		}
	}
}

static void try_inks(const struct palette *palette, const struct yardstick *yardstick,
                     const struct misses *misses, struct mixture trial, rgb ground,
                     struct mixture *best, float *error)
{
	struct swatches under = swatches_of(ground);
	struct misses own = misses_of(yardstick, under);
	float least_coarseness = (float)lesser(4 * palette->shades[0].cover, 1);

	for (trial.ink = (int16_t)palette->first; trial.ink < palette->end; trial.ink += LANES) {
		struct swatches inks = palette->swatches[trial.ink / LANES];
		struct swatches step = {inks.red - under.red, inks.green - under.green,
		                        inks.blue - under.blue};
		floats grain = (2 * step.red * step.red + 4 * step.green * step.green +
		                step.blue * step.blue) *
		               (GRAIN / 7);

		if (any_is_in_line((floats){own.luma[0], own.saturation[0], own.hue[0], 0},
		                   &misses[trial.ink / LANES], grain * least_coarseness, *error))
			try_shades(palette, yardstick, trial, under, grain, best, error);
	}
}

/* `wanted` is the saturation that black misses by. */
static int16_t find_rim(const struct palette *palette, const struct misses *misses, float wanted,
                        int16_t plain)
{
	struct nearest best = {plain, INFINITY};

	for (int first = palette->first; first < palette->end && wanted > NEUTRAL; first += LANES) {
		struct misses miss = misses[first / LANES];
		floats turn =
			floats_min(RIM_TURN * (floats_max(miss.hue, -miss.hue) + 1) /
		                           floats_max(miss.saturation + wanted, floats_all(0.1F)),
		                   floats_all(MOST_RIM_TURN * wanted));
		floats errors = miss.luma * miss.luma + miss.saturation * miss.saturation +
		                miss.hue * miss.hue + turn * turn;

		for (int lane = 0; lane < LANES; lane++)
			if (errors[lane] < best.error)
				best = (struct nearest){first + lane, errors[lane]};
	}
	return (int16_t)best.number;
}

static void find_mixture(const struct palette *palette, rgb colour, rgb ground, bool opaque,
                         struct mixture *best)
{
	bool is_basic = palette->end == BASIC_COLOURS;
	struct yardstick yardstick = yardstick_for(palette, colour);
	struct yardstick clean = without_dirt(yardstick);
	struct misses misses[COUNT_OF(palette->swatches)];
	struct nearest grounds[1 + GROUNDS] = {{.number = AS_IT_IS}};
	float error = best->plain == AS_IT_IS
	                      ? error_of(&clean, swatches_of(ground))[0]
	                      : error_of(&yardstick, swatches_of(palette->colours[best->plain]))[0];

	best->shade = NO_SHADE;
	best->rim = best->plain;
	struct mixture trial = *best;

	if (best->plain != AS_IT_IS && coarsened(palette->colours[best->plain]) == colour)
		return;
	rank(palette, &clean, grounds + 1, GROUNDS);
	for (int i = palette->first / LANES; i < palette->end / LANES; i++)
		misses[i] = misses_of(&clean, palette->swatches[i]);
	for (size_t i = 0; i <= GROUNDS; i++) {
		/*
		 * The basic colours are so far apart that any other ground would not match the
		 * edges.
		 */
		if (is_basic && grounds[i].number != best->plain)
			continue;
		trial.ground = (int16_t)grounds[i].number;
		try_inks(palette, opaque ? &clean : &yardstick, misses, trial,
		         i == 0 ? ground : palette->colours[trial.ground], best, &error);
	}
	if (best->shade == NO_SHADE || best->plain == AS_IT_IS || is_basic)
		return;
	best->rim = find_rim(palette, misses, -clean.of_black[SATURATION], best->plain);
}

static int16_t find_plain(const struct palette *palette, rgb colour, rgb ground, bool opaque)
{
	struct yardstick yardstick = yardstick_for(palette, colour);
	struct yardstick clean = without_dirt(yardstick);
	struct nearest plain;

	/* Coloured light is better left out than shown as grey. */
	if (!opaque && -yardstick.of_black[SATURATION] > TINTED_LIGHT * -yardstick.of_black[LUMA])
		yardstick.dirt *= LIGHT_DIRT;
	rank(palette, &yardstick, &plain, 1);
	if (!opaque && error_of(&clean, swatches_of(ground))[0] <= plain.error)
		return AS_IT_IS;
	return (int16_t)plain.number;
}

/* Behind a letter only the plain colour is needed, so the rest waits until it is asked for. */
static inline struct mixture *look_up(struct palette *palette, rgb colour, rgb ground, bool opaque)
{
	uint32_t key = KEY_IN_USE | (uint32_t)opaque << 25 | colour;
	struct known_mixture *known =
		&palette->known[((uint64_t)ground << 32 | key) * 0x9e3779b97f4a7c15U >>
	                        (64 - PALETTE_CACHE_BITS)];

	if (known->key != key || known->ground != ground)
		*known = (struct known_mixture){
			key,
			ground,
			{.plain = find_plain(palette, colour, ground, opaque),
		         .shade = NOT_SEARCHED}};
	return &known->mixture;
}

int palette_nearest(struct palette *palette, rgb colour)
{
	return palette_plain(palette, colour, RGB_BLACK, true);
}

int palette_plain(struct palette *palette, rgb colour, rgb ground, bool opaque)
{
	return look_up(palette, coarsened(colour), ground, opaque)->plain;
}

struct mixture palette_mixture(struct palette *palette, rgb colour, rgb ground, bool opaque)
{
	struct mixture *mixture = look_up(palette, coarsened(colour), ground, opaque);

	if (mixture->shade == NOT_SEARCHED)
		find_mixture(palette, coarsened(colour), ground, opaque, mixture);
	return *mixture;
}
