#include "fit/develop.h"

#include "fit/contrast.h"

/* The parts of the bloom's light that the air scatters, and that a white surface gives back. */
#define HAZE 0.16F
#define ALBEDO 1.6F
#define SHEEN 0.9F  /* matter also gives back this much in the light's own colour */
#define SPILL 0.22F /* of the light beyond full brightness goes to every channel */
#define LETTER_TINT 2.2
#define MOST_LETTER_TINT 0.8

/* On a light ground, the greatest luma that paint may have. */
enum { OPAQUE_ON_LIGHT = 205, TRANSLUCENT_ON_LIGHT = 170 };

/* The tone curve: what is too bright to show turns towards white. */
static inline rgba toned(rgba light)
{
	float excess = floats_greatest(light) - 1;

	return excess > 0 ? floats_min(light + COLOUR_LANES * (excess * SPILL), floats_all(1))
	                  : light;
}

/* Nothing can be added to white, so there light is shown as paint of its own hue, with no haze. */
static floats on_light_ground(rgba light, rgb ground)
{
	floats value = floats_root(toned(light));
	float opacity = floats_greatest(value);

	if (opacity == 0)
		return channels_of(ground);
	float solidity = value[ALPHA] * value[ALPHA] * value[ALPHA] * value[ALPHA];
	rgb colour = contrast_deepen(rgb_of_channels(value * (255 / opacity)),
	                             (int)between(TRANSLUCENT_ON_LIGHT, OPAQUE_ON_LIGHT, solidity));

	return floats_between(channels_of(ground), channels_of(colour), opacity) +
	       value * ALPHA_LANE * 255;
}

/* What is bright already gains least, so a cell that is partly flame is not lit twice. */
static inline rgba lit(rgba colour, floats gain)
{
	return colour + gain * colour * floats_max(1 - colour, RGBA_NONE);
}

static void light_matter(const struct patch *patch, const rgba *samples, int count, rgba light,
                         rgba *lit_samples)
{
	for (int i = 0; i < count; i++) {
		rgba colour = samples[i];
		/* Under a strong light its own colour gives way to the light's. */
		float dimming = 1 / (1 + SHEEN * floats_greatest(light));

		if (patch_is_matter_at(patch, i, count))
			colour = lit(colour, light * ALBEDO) *
			                 (COLOUR_LANES * dimming + ALPHA_LANE) +
			         light * (SHEEN * dimming * colour[ALPHA]);
		lit_samples[i] = colour;
	}
}

/* A picture keeps its own colours, however pale they are. */
static floats matter_on_light_ground(rgba colour, rgb ground)
{
	return floats_root(toned(colour) + rgba_of_light(ground, 1) * (1 - colour[ALPHA])) * 255;
}

void develop(const struct patch *patch, const rgba *samples, int count, rgb ground, floats *seen)
{
	rgba light = rgba_of_light(patch->light, 1);
	floats gain = patch->is_surface && patch->matter == 0 ? light * ALBEDO : RGBA_NONE;
	floats brightest = RGBA_NONE;

	if (patch->matter != 0 && patch->light != 0) {
		light_matter(patch, samples, count, light, seen);
		samples = seen;
	}
	if (contrast_is_light(ground)) {
		for (int i = 0; i < count; i++)
			seen[i] = patch->matter != 0 && patch_is_matter_at(patch, i, count)
			                  ? matter_on_light_ground(samples[i], ground)
			                  : on_light_ground(lit(samples[i], gain), ground);
		return;
	}
	rgba behind = light * HAZE + rgba_of_light(ground, 1);

	for (int i = 0; i < count; i++) {
		seen[i] = lit(samples[i], gain) + behind * (1 - samples[i][ALPHA]);
		brightest = floats_max(brightest, seen[i]);
	}
	for (int i = 0; i < count && floats_greatest(brightest) > 1; i++)
		seen[i] = toned(seen[i]);
	for (int i = 0; i < count; i++)
		seen[i] = floats_root(seen[i]) * 255;
}

paint develop_tint(const struct patch *patch)
{
	int strongest = max_int(rgb_strongest(patch->light), 1);

	return paint_make(rgb_scale(patch->light, 256 * 255 / strongest),
	                  lesser(strongest * LETTER_TINT / 255, MOST_LETTER_TINT));
}
