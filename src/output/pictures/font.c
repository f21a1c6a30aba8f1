#include "output/pictures/font.h"

#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include FT_FREETYPE_H

#include "base/alloc.h"
#include "base/library.h"
#include "base/maths.h"

/* clang-format off */
#define FONTCONFIG(X) \
	X(FcPatternCreate) X(FcPatternAddString) X(FcPatternDestroy) X(FcPatternGetString) \
	X(FcPatternGetInteger) X(FcPatternGetCharSet) X(FcConfigSubstitute) X(FcDefaultSubstitute) \
	X(FcFontSort) X(FcFontSetDestroy) X(FcCharSetHasChar) X(FcFini)
#define FREETYPE(X) \
	X(FT_Init_FreeType) X(FT_Done_FreeType) X(FT_New_Face) X(FT_Set_Pixel_Sizes) X(FT_Load_Char)
/* clang-format on */

static struct {
	FONTCONFIG(LIBRARY_MEMBER)
	FREETYPE(LIBRARY_MEMBER)
} api;

enum { USUAL_SIZE = 14, SMALLEST = 4, LARGEST = 128, UNITS = 64 };

struct font {
	FT_Library library;
	FcFontSet *choices; /* the best first */
	FT_Face *faces;     /* for each, once it has been needed */
	int size, cell_width, baseline;
};

static bool load_libraries(struct error *error)
{
	const struct library_function fontconfig[] = {FONTCONFIG(LIBRARY_FUNCTION)};
	const struct library_function freetype[] = {FREETYPE(LIBRARY_FUNCTION)};

	return library_load(FONTCONFIG_LIBRARY, "libfontconfig1", fontconfig, COUNT_OF(fontconfig),
	                    error) &&
	       library_load(FREETYPE_LIBRARY, "libfreetype6", freetype, COUNT_OF(freetype), error);
}

/* NULL for one that cannot be drawn at our size, as a font of bitmaps cannot. */
static FT_Face face_of(struct font *font, int choice)
{
	FcPattern *pattern = font->choices->fonts[choice];
	FT_Face *face = &font->faces[choice];
	FcChar8 *file;
	int index = 0;

	api.FcPatternGetInteger(pattern, FC_INDEX, 0, &index);
	if (*face == NULL && api.FcPatternGetString(pattern, FC_FILE, 0, &file) == FcResultMatch &&
	    api.FT_New_Face(font->library, (const char *)file, index, face) == 0)
		api.FT_Set_Pixel_Sizes(*face, 0, (FT_UInt)font->size);
	return *face != NULL && FT_IS_SCALABLE(*face) ? *face : NULL;
}

/* fontconfig always offers something, however unlike what was asked for. */
static bool is_named(FcPattern *pattern, const char *name)
{
	static const char *const kinds[] = {"monospace", "mono", "sans", "sans-serif", "serif"};
	FcChar8 *family;

	for (size_t i = 0; i < COUNT_OF(kinds); i++)
		if (strcasecmp(name, kinds[i]) == 0)
			return true;
	for (int i = 0; api.FcPatternGetString(pattern, FC_FAMILY, i, &family) == FcResultMatch;
	     i++)
		if (strcasecmp(name, (const char *)family) == 0)
			return true;
	return false;
}

static bool find_fonts(struct font *font, const char *name, struct error *error)
{
	FcPattern *pattern = api.FcPatternCreate();
	FcResult result;

	api.FcPatternAddString(pattern, FC_FAMILY, (const FcChar8 *)name);
	api.FcConfigSubstitute(NULL, pattern, FcMatchPattern);
	api.FcDefaultSubstitute(pattern);
	font->choices = api.FcFontSort(NULL, pattern, FcTrue, NULL, &result);
	api.FcPatternDestroy(pattern);
	if (font->choices == NULL || font->choices->nfont == 0)
		return error_set(error,
		                 "no font is installed; install one (Debian: fonts-dejavu-core)");
	font->faces = xcalloc((size_t)font->choices->nfont, sizeof(FT_Face));
	FT_Face face = is_named(font->choices->fonts[0], name) ? face_of(font, 0) : NULL;

	if (face == NULL || api.FT_Load_Char(face, '0', FT_LOAD_NO_HINTING) != 0)
		return error_set(
			error, "there is no scalable font '%.60s'; fc-list :mono family lists some",
			name);
	font->cell_width = max_int((int)(face->glyph->advance.x + UNITS / 2) / UNITS, 2);
	/* As low as the tails allow, to leave room for accents. */
	font->baseline = 2 * font->cell_width + face->descender * font->size / face->units_per_EM;
	return true;
}

struct font *font_open(const char *name, struct error *error)
{
	char *family = xstrdup(name);
	char *colon = strrchr(family, ':');
	char *end = family + strlen(family);
	long size = colon != NULL ? strtol(colon + 1, &end, 10) : USUAL_SIZE;
	struct font *font = xcalloc(1, sizeof *font);
	bool ok = (*end == '\0' && size >= SMALLEST && size <= LARGEST) ||
	          error_set(error, "--font: the size must be %d to %d pixels, as in monospace:20",
	                    SMALLEST, LARGEST);

	if (colon != NULL)
		*colon = '\0';
	font->size = (int)size;
	ok = ok && load_libraries(error) &&
	     (api.FT_Init_FreeType(&font->library) == 0 ||
	      error_set(error, "FreeType cannot start")) &&
	     find_fonts(font, family[0] != '\0' ? family : "monospace", error);
	free(family);
	if (!ok)
		font_close(font);
	return ok ? font : NULL;
}

void font_close(struct font *font)
{
	if (font->choices != NULL)
		api.FcFontSetDestroy(font->choices);
	if (font->library != NULL) {
		api.FT_Done_FreeType(font->library);
		api.FcFini();
	}
	free(font->faces);
	free(font);
}

int font_cell_width(const struct font *font)
{
	return font->cell_width;
}

static FT_GlyphSlot render(struct font *font, int32_t code)
{
	for (int choice = 0; choice < font->choices->nfont; choice++) {
		FcCharSet *has;

		if (api.FcPatternGetCharSet(font->choices->fonts[choice], FC_CHARSET, 0, &has) !=
		            FcResultMatch ||
		    !api.FcCharSetHasChar(has, (FcChar32)code))
			continue;
		FT_Face face = face_of(font, choice);

		if (face != NULL &&
		    api.FT_Load_Char(face, (FT_ULong)code, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP) == 0)
			return face->glyph;
	}
	return NULL;
}

int font_draw(struct font *font, int32_t code, int x, struct stamp stamp)
{
	FT_GlyphSlot glyph = render(font, code);

	if (glyph == NULL)
		return -1;
	const FT_Bitmap *bitmap = &glyph->bitmap;
	int advance = (int)(glyph->advance.x / UNITS);
	/* That of another font, or of a wide character, seldom fills its cells exactly. */
	int left = x + glyph->bitmap_left + (x == 0 ? (stamp.width - advance) / 2 : 0);
	int top = font->baseline - glyph->bitmap_top;

	if (top < 0 &&
	    (int)bitmap->rows < stamp.height) /* a capital sinks a little, to keep its accent */
		top = 0;
	for (int y = max_int(top, 0); y < min_int(top + (int)bitmap->rows, stamp.height); y++) {
		const uint8_t *from = bitmap->buffer + (y - top) * bitmap->pitch;
		uint8_t *to = stamp.cover + y * stamp.width;

		for (int i = max_int(left, 0); i < min_int(left + (int)bitmap->width, stamp.width);
		     i++)
			to[i] = (uint8_t)max_int(to[i], from[i - left]);
	}
	return advance;
}
