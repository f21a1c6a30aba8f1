/* The pixels of one glyph, in the cell or two that it has. */
#ifndef MOTES_FONTS_STAMP_H
#define MOTES_FONTS_STAMP_H

#include "base/colour.h"

/* Both arrays go row by row. */
struct stamp {
	int width, height;
	uint8_t *cover; /* 0 to 255 */
	rgb *colours;   /* NULL unless it has its own, as an emoji has */
};

#endif
