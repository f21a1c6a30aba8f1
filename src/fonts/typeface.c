#include "fonts/typeface.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb-ft.h>
#include <stdlib.h>

#include "base/alloc.h"
#include "base/library.h"

/* clang-format off */
#define FREETYPE(X) \
	X(FT_Init_FreeType) X(FT_Done_FreeType) X(FT_New_Face) X(FT_Done_Face) X(FT_Set_Pixel_Sizes) \
	X(FT_Select_Size) X(FT_Set_Transform) X(FT_Load_Char) X(FT_Load_Glyph)
#define HARFBUZZ(X) \
	X(hb_ft_font_create) X(hb_font_destroy) X(hb_buffer_create) X(hb_buffer_destroy) \
	X(hb_buffer_add_codepoints) X(hb_buffer_guess_segment_properties) X(hb_shape) \
	X(hb_buffer_get_glyph_infos) X(hb_buffer_get_glyph_positions)
/* clang-format on */

static struct {
	FREETYPE(LIBRARY_MEMBER)
	HARFBUZZ(LIBRARY_MEMBER)
} api;

static FT_Library library;

enum { UNITS = 64, FIXED_ONE = 0x10000 }; /* of a pixel; and of a matrix */
enum { LARGEST_SPRITE = 4096 };

struct typeface {
	FT_Face face;
	hb_font_t *shaper;
	int size;
};

bool typefaces_begin(struct error *error)
{
	const struct library_function freetype[] = {FREETYPE(LIBRARY_FUNCTION)};
	const struct library_function harfbuzz[] = {HARFBUZZ(LIBRARY_FUNCTION)};

	return library_load(FREETYPE_LIBRARY, "libfreetype6", freetype, COUNT_OF(freetype),
	                    error) &&
	       library_load(HARFBUZZ_LIBRARY, "libharfbuzz0b", harfbuzz, COUNT_OF(harfbuzz),
	                    error) &&
	       (api.FT_Init_FreeType(&library) == 0 || error_set(error, "FreeType cannot start"));
}

void typefaces_end(void)
{
	if (library != NULL)
		api.FT_Done_FreeType(library);
	library = NULL;
}

static int largest_strike(FT_Face face)
{
	int largest = 0;

	for (int i = 1; i < face->num_fixed_sizes; i++)
		if (face->available_sizes[i].height > face->available_sizes[largest].height)
			largest = i;
	return largest;
}

struct typeface *typeface_open(const char *file, int index, int size)
{
	FT_Face face;

	if (api.FT_New_Face(library, file, index, &face) != 0)
		return NULL;
	bool has_pictures = FT_HAS_COLOR(face) && face->num_fixed_sizes > 0;

	if (has_pictures ? api.FT_Select_Size(face, largest_strike(face)) != 0
	                 : !FT_IS_SCALABLE(face) ||
	                           api.FT_Set_Pixel_Sizes(face, 0, (FT_UInt)size) != 0) {
		api.FT_Done_Face(face);
		return NULL;
	}
	struct typeface *typeface = xcalloc(1, sizeof *typeface);

	*typeface = (struct typeface){face, api.hb_ft_font_create(face, NULL), size};
	return typeface;
}

void typeface_close(struct typeface *typeface)
{
	if (typeface == NULL)
		return;
	api.hb_font_destroy(typeface->shaper);
	api.FT_Done_Face(typeface->face);
	free(typeface);
}

bool typeface_measure(struct typeface *typeface, int *advance, int *descent)
{
	FT_Face face = typeface->face;

	if (!FT_IS_SCALABLE(face) || api.FT_Load_Char(face, '0', FT_LOAD_NO_HINTING) != 0)
		return false;
	*advance = (int)(face->glyph->advance.x + UNITS / 2) / UNITS;
	*descent = -face->descender * typeface->size / face->units_per_EM;
	return true;
}

/* One glyph of a character, and where its pixels go. */
struct part {
	const FT_Bitmap *bitmap;
	int left, top;
};

static bool render(FT_Face face, uint32_t glyph, int x, int y, struct part *part)
{
	int flags = FT_LOAD_RENDER | (FT_HAS_COLOR(face) ? FT_LOAD_COLOR : FT_LOAD_NO_BITMAP);

	if (glyph == 0 || api.FT_Load_Glyph(face, glyph, flags) != 0)
		return false;
	const FT_Bitmap *bitmap = &face->glyph->bitmap;

	*part = (struct part){bitmap, x / UNITS + face->glyph->bitmap_left,
	                      -y / UNITS - face->glyph->bitmap_top};
	return bitmap->width > 0 && bitmap->rows > 0 &&
	       (bitmap->pixel_mode == FT_PIXEL_MODE_GRAY ||
	        bitmap->pixel_mode == FT_PIXEL_MODE_BGRA);
}

static void make_room_for(struct sprite *sprite, const struct part *part)
{
	int right = part->left + (int)part->bitmap->width;
	int bottom = part->top + (int)part->bitmap->rows;
	bool is_first = sprite->width == 0;

	right = is_first ? right : max_int(right, sprite->left + sprite->width);
	bottom = is_first ? bottom : max_int(bottom, sprite->top + sprite->height);
	sprite->left = is_first ? part->left : min_int(sprite->left, part->left);
	sprite->top = is_first ? part->top : min_int(sprite->top, part->top);
	sprite->width = right - sprite->left;
	sprite->height = bottom - sprite->top;
	sprite->is_coloured = sprite->is_coloured || part->bitmap->pixel_mode == FT_PIXEL_MODE_BGRA;
}

static void paint_over(struct sprite *sprite, const struct part *part)
{
	const FT_Bitmap *bitmap = part->bitmap;

	for (int y = 0; y < (int)bitmap->rows; y++) {
		const uint8_t *row = bitmap->buffer + y * bitmap->pitch;

		for (int x = 0; x < (int)bitmap->width; x++) {
			uint8_t *under =
				sprite->pixels[(part->top - sprite->top + y) * sprite->width +
			                       part->left - sprite->left + x];
			const uint8_t *over =
				bitmap->pixel_mode == FT_PIXEL_MODE_BGRA
					? row + CHANNELS * x
					: (const uint8_t[]){row[x], row[x], row[x], row[x]};

			for (int i = 0; i < CHANNELS; i++)
				under[i] = (uint8_t)min_int(
					over[i] + under[i] * (255 - over[BYTE_ALPHA]) / 255, 255);
		}
	}
}

static void for_each_part(FT_Face face, hb_buffer_t *shaped, struct sprite *sprite,
                          void (*act)(struct sprite *sprite, const struct part *part))
{
	unsigned count;
	const hb_glyph_info_t *glyphs = api.hb_buffer_get_glyph_infos(shaped, &count);
	const hb_glyph_position_t *places = api.hb_buffer_get_glyph_positions(shaped, &count);
	struct part part;
	int pen = 0;

	for (unsigned i = 0; i < count; pen += places[i++].x_advance) {
		if (!render(face, glyphs[i].codepoint, pen + places[i].x_offset, places[i].y_offset,
		            &part))
			continue;
		/*
		 * A monospaced font gives an accent a cell of its own, and may not say where it
		 * belongs.
		 */
		if (places[i].x_advance == 0 && part.left >= pen / UNITS)
			part.left -= pen / UNITS;
		act(sprite, &part);
	}
	sprite->advance = (pen + UNITS / 2) / UNITS;
}

bool typeface_draw(struct typeface *typeface, const uint32_t *codes, int count, bool is_italic,
                   struct sprite *sprite)
{
	FT_Matrix slant = {FIXED_ONE, FIXED_ONE / 5, 0, FIXED_ONE};
	hb_buffer_t *shaped = api.hb_buffer_create();

	*sprite = (struct sprite){0};
	api.FT_Set_Transform(typeface->face, NULL, NULL);
	api.hb_buffer_add_codepoints(shaped, codes, count, 0, count);
	api.hb_buffer_guess_segment_properties(shaped);
	api.hb_shape(typeface->shaper, shaped, NULL, 0);
	api.FT_Set_Transform(typeface->face, is_italic ? &slant : NULL, NULL);
	for_each_part(typeface->face, shaped, sprite, make_room_for);
	if (sprite->width > 0 && max_int(sprite->width, sprite->height) <= LARGEST_SPRITE) {
		sprite->pixels = xcalloc((size_t)sprite->width * (size_t)sprite->height, CHANNELS);
		for_each_part(typeface->face, shaped, sprite, paint_over);
	}
	api.hb_buffer_destroy(shaped);
	return sprite->pixels != NULL;
}
