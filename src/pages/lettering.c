#include "pages/lettering.h"

#ifdef FREETYPE_LIBRARY

#include <stdlib.h>

#include "base/alloc.h"
#include "fonts/font.h"

#define USUAL_CAPITAL 0.72 /* of a font's size, for one that has no H */
#define EMOJI_HEIGHT 1.25  /* in capitals' heights */

static bool open_font(struct lettering *lettering, const char *name, struct error *error)
{
	struct sprite sprite;

	lettering->is_tried = true;
	lettering->font = font_open_big(name, error);
	lettering->capital = USUAL_CAPITAL * BIG_FONT_SIZE;
	if (lettering->font != NULL &&
	    font_draw_word(lettering->font, (const uint32_t[]){'H'}, 1, false, &sprite)) {
		lettering->capital = max_int(-sprite.top, BIG_FONT_SIZE / 4);
		free(sprite.pixels);
	}
	return lettering->font != NULL;
}

bool lettering_choose(struct lettering *lettering, const char *name, struct error *error)
{
	lettering->is_chosen = true;
	return open_font(lettering, name, error);
}

static struct bitmap bitmap_of(const struct sprite *sprite)
{
	size_t area = (size_t)sprite->width * (size_t)sprite->height;
	struct bitmap bitmap = {sprite->width, sprite->height, xcalloc(area, sizeof(paint))};

	for (size_t i = 0; i < area; i++) {
		const uint8_t *bytes = sprite->pixels[i];
		rgb colour = rgb_make(bytes[BYTE_RED], bytes[BYTE_GREEN], bytes[BYTE_BLUE]);

		bitmap.pixels[i] =
			paint_with(rgb_scale(colour, 256 * OPAQUE / max_int(bytes[BYTE_ALPHA], 1)),
		                   bytes[BYTE_ALPHA]);
	}
	return bitmap;
}

bool lettering_draw(struct lettering *lettering, const int32_t *codes, int count, bool is_wide,
                    struct word *word)
{
	struct error unheard;
	struct sprite sprite;

	if (!lettering->is_tried)
		open_font(lettering, "sans-serif", &unheard);
	if (lettering->font == NULL ||
	    !font_draw_word(lettering->font, (const uint32_t *)codes, count, is_wide, &sprite))
		return false;
	/* An emoji comes in one size, whatever was asked for. */
	double scale = sprite.is_coloured ? EMOJI_HEIGHT / sprite.height : 1 / lettering->capital;

	*word = (struct word){.bitmap = bitmap_of(&sprite),
	                      .corner = {sprite.left * scale, sprite.is_coloured
	                                                              ? -(1 + EMOJI_HEIGHT) / 2
	                                                              : sprite.top * scale},
	                      .size = {sprite.width * scale, sprite.height * scale},
	                      .advance = sprite.advance * scale,
	                      .is_coloured = sprite.is_coloured};
	free(sprite.pixels);
	return true;
}

void lettering_close(struct lettering *lettering)
{
	if (lettering->font != NULL)
		font_close(lettering->font);
}

#else

bool lettering_choose(struct lettering *lettering, const char *name, struct error *error)
{
	(void)lettering;
	return error_set(
		error,
		"cannot use the font '%s': motes was built without FreeType, fontconfig and HarfBuzz",
		name);
}

bool lettering_draw(struct lettering *lettering, const int32_t *codes, int count, bool is_wide,
                    struct word *word)
{
	(void)lettering, (void)codes, (void)count, (void)is_wide, (void)word;
	return false;
}

void lettering_close(struct lettering *lettering)
{
	(void)lettering;
}

#endif
