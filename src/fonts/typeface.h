/* One font file at one size: HarfBuzz chooses its glyphs, and FreeType draws them. */
#ifndef MOTES_FONTS_TYPEFACE_H
#define MOTES_FONTS_TYPEFACE_H

#include "fonts/sprite.h"

struct typeface;

/* Call before any is opened, and after the last is closed. */
bool typefaces_begin(struct error *error);
void typefaces_end(void);

/* The size is in pixels. NULL if it cannot be drawn: a font of bitmaps must be in colour. */
struct typeface *typeface_open(const char *file, int index, int size);
void typeface_close(struct typeface *typeface);

/* The width of a digit, and how far tails reach below the baseline. False if it does not scale. */
bool typeface_measure(struct typeface *typeface, int *advance, int *descent);

/*
 * Draws one character of so many code points. Returns false if that gives nothing to see, as the
 * empty outlines of a COLRv1 font do. Otherwise the caller frees the sprite's pixels.
 */
bool typeface_draw(struct typeface *typeface, const uint32_t *codes, int count, bool is_italic,
                   struct sprite *sprite);

#endif
