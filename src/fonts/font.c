#include "fonts/font.h"

#include <errno.h>
#include <fontconfig/fontconfig.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <utf8proc.h>

#include "base/alloc.h"
#include "base/library.h"
#include "fonts/typeface.h"

/* clang-format off */
#define FONTCONFIG(X) \
	X(FcPatternCreate) X(FcPatternAddString) X(FcPatternAddInteger) \
	X(FcPatternDestroy) X(FcPatternGetString) \
	X(FcPatternGetInteger) X(FcPatternGetBool) X(FcPatternGetCharSet) X(FcConfigSubstitute) \
	X(FcDefaultSubstitute) X(FcFontSort) X(FcFontSetDestroy) X(FcCharSetHasChar) \
	X(FcFreeTypeQuery) X(FcFini)
/* clang-format on */

static struct {
	FONTCONFIG(LIBRARY_MEMBER)
} api;

enum { USUAL_SIZE = 14, SMALLEST = 4, LARGEST = 128 };

struct choice {
	FcPattern *pattern;
	struct typeface *typeface; /* once it has been needed, if it can be opened */
	bool is_tried;
};

struct font {
	FcPattern *of_file;     /* that the user named; or NULL */
	FcFontSet *installed;   /* the best first */
	struct choice *choices; /* both of those */
	int count;
	int size, cell_width, baseline;
	bool is_big;
};

/* They share the libraries. */
static int open_fonts;

static struct typeface *typeface_of(const struct font *font, struct choice *choice)
{
	FcChar8 *file;
	int index = 0;

	api.FcPatternGetInteger(choice->pattern, FC_INDEX, 0, &index);
	if (!choice->is_tried &&
	    api.FcPatternGetString(choice->pattern, FC_FILE, 0, &file) == FcResultMatch)
		choice->typeface = typeface_open((const char *)file, index, font->size);
	choice->is_tried = true;
	return choice->typeface;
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

/*
 * Even those that add no characters are kept, as a better one may have a character but not draw it.
 */
static void list_choices(struct font *font, const char *family)
{
	FcPattern *pattern = api.FcPatternCreate();
	FcResult result;

	api.FcPatternAddString(pattern, FC_FAMILY, (const FcChar8 *)family);
	if (font->is_big)
		api.FcPatternAddInteger(pattern, FC_WEIGHT, FC_WEIGHT_BOLD);
	api.FcConfigSubstitute(NULL, pattern, FcMatchPattern);
	api.FcDefaultSubstitute(pattern);
	font->installed = api.FcFontSort(NULL, pattern, FcFalse, NULL, &result);
	api.FcPatternDestroy(pattern);
	int installed = font->installed != NULL ? font->installed->nfont : 0;

	font->choices = xcalloc((size_t)installed + 1, sizeof *font->choices);
	if (font->of_file != NULL)
		font->choices[font->count++].pattern = font->of_file;
	for (int i = 0; i < installed; i++)
		font->choices[font->count++].pattern = font->installed->fonts[i];
}

/* A family's name has no slash, and seldom a dot. */
static bool names_file(const char *name)
{
	const char *ending = strrchr(name, '.');

	return strchr(name, '/') != NULL ||
	       (ending != NULL && ending[1] > '9' && strchr(ending, ' ') == NULL);
}

static bool read_file(struct font *font, const char *path, struct error *error)
{
	struct stat status;
	int faces;

	if (stat(path, &status) != 0)
		return error_set(error, "cannot read the font '%s': %s", path, strerror(errno));
	if (S_ISREG(status.st_mode))
		font->of_file = api.FcFreeTypeQuery((const FcChar8 *)path, 0, NULL, &faces);
	return font->of_file != NULL ||
	       error_set(error, "'%s' is not a font; name a .ttf or .otf file, or a family", path);
}

static bool find_fonts(struct font *font, const char *name, struct error *error)
{
	int descent;

	if (names_file(name) && !read_file(font, name, error))
		return false;
	list_choices(font, font->of_file != NULL ? "monospace" : name);
	if (font->count == 0)
		return error_set(error,
		                 "no font is installed; install one (Debian: fonts-dejavu-core)");
	struct typeface *first = font->of_file != NULL || is_named(font->choices[0].pattern, name)
	                                 ? typeface_of(font, &font->choices[0])
	                                 : NULL;

	if (first == NULL || !typeface_measure(first, &font->cell_width, &descent))
		return error_set(
			error,
			"there is no scalable font '%.200s'; fc-list :mono family lists some",
			name);
	font->cell_width = clamp_int(font->cell_width, 2, 2 * font->size);
	/* As low as the tails allow, to leave room for accents. */
	font->baseline = 2 * font->cell_width - descent;
	return true;
}

static struct font *open_font(const char *name, bool is_big, struct error *error)
{
	const struct library_function functions[] = {FONTCONFIG(LIBRARY_FUNCTION)};
	char *family = xstrdup(name);
	char *colon = strrchr(family, ':');
	char *end = family + strlen(family);

	if (colon != NULL && names_file(colon))
		colon = NULL;
	long size = colon != NULL ? strtol(colon + 1, &end, 10) : USUAL_SIZE;
	struct font *font = xcalloc(1, sizeof *font);
	bool ok = (*end == '\0' && size >= SMALLEST && size <= LARGEST) ||
	          error_set(error, "--font: the size must be %d to %d pixels, as in monospace:20",
	                    SMALLEST, LARGEST);

	if (colon != NULL)
		*colon = '\0';
	font->size = is_big ? BIG_FONT_SIZE : (int)size;
	font->is_big = is_big;
	open_fonts++;
	ok = ok &&
	     library_load(FONTCONFIG_LIBRARY, "libfontconfig1", functions, COUNT_OF(functions),
	                  error) &&
	     (open_fonts > 1 || typefaces_begin(error)) &&
	     find_fonts(font, family[0] != '\0' ? family : "monospace", error);
	free(family);
	if (!ok)
		font_close(font);
	return ok ? font : NULL;
}

struct font *font_open(const char *name, struct error *error)
{
	return open_font(name, false, error);
}

struct font *font_open_big(const char *name, struct error *error)
{
	return open_font(name, true, error);
}

void font_close(struct font *font)
{
	for (int i = 0; i < font->count; i++)
		typeface_close(font->choices[i].typeface);
	if (--open_fonts == 0)
		typefaces_end();
	if (font->of_file != NULL)
		api.FcPatternDestroy(font->of_file);
	if (font->installed != NULL)
		api.FcFontSetDestroy(font->installed);
	if (open_fonts == 0 && api.FcFini != NULL)
		api.FcFini();
	free(font->choices);
	free(font);
}

int font_cell_width(const struct font *font)
{
	return font->cell_width;
}

/* Joiners and selectors need no glyph of their own. */
static bool has_codes(const struct choice *choice, const uint32_t *codes, int count)
{
	FcCharSet *has;

	if (api.FcPatternGetCharSet(choice->pattern, FC_CHARSET, 0, &has) != FcResultMatch)
		return false;
	for (int i = 0; i < count; i++)
		if (!utf8proc_get_property((int32_t)codes[i])->ignorable &&
		    !api.FcCharSetHasChar(has, codes[i]))
			return false;
	return true;
}

/*
 * A wide character may be an emoji, and so wants a font in colour. Others want the user's, or any
 * plain one.
 */
static bool suits(const struct font *font, const struct choice *choice, bool is_wide)
{
	FcBool colour = FcFalse;

	api.FcPatternGetBool(choice->pattern, FC_COLOR, 0, &colour);
	return is_wide ? colour : !colour || choice == font->choices;
}

static bool draw_codes(struct font *font, const uint32_t *codes, int count, bool is_wide,
                       bool is_italic, struct sprite *sprite)
{
	enum { OF_ITS_KIND, OF_ANY_KIND, ROUNDS };

	for (int round = 0; round < ROUNDS; round++)
		for (struct choice *choice = font->choices; choice < font->choices + font->count;
		     choice++)
			if ((round == OF_ANY_KIND || suits(font, choice, is_wide)) &&
			    has_codes(choice, codes, count) && typeface_of(font, choice) != NULL &&
			    typeface_draw(choice->typeface, codes, count, is_italic, sprite))
				return true;
	return false;
}

/* If no font has all of a character, one that has its first code point will do. */
bool font_draw(struct font *font, const struct character *character, struct stamp *stamp)
{
	struct sprite sprite;

	if (!draw_codes(font, character->codes, character->count, character->is_wide,
	                character->is_italic, &sprite) &&
	    !draw_codes(font, character->codes, 1, character->is_wide, character->is_italic,
	                &sprite))
		return false;
	sprite_stamp(&sprite, font->baseline, stamp);
	free(sprite.pixels);
	return true;
}

bool font_draw_word(struct font *font, const uint32_t *codes, int count, bool is_wide,
                    struct sprite *sprite)
{
	return draw_codes(font, codes, count, is_wide, false, sprite);
}
