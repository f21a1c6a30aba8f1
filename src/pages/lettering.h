/* Big letters from an installed font: the user's, or any that has what the alphabet lacks. */
#ifndef MOTES_PAGES_LETTERING_H
#define MOTES_PAGES_LETTERING_H

#include "gfx/bitmap.h"

/* All zeros is ready, and opens a font when one is first needed. */
struct lettering {
	struct font *font;
	bool is_tried;
	bool is_chosen; /* by the user, so it draws everything */
	double capital; /* its height, in pixels */
};

/* Characters drawn together, so that they join and kern. Lengths are in capitals' heights. */
struct word {
	struct bitmap bitmap;
	struct vec corner, size; /* of that, from its origin on the baseline */
	double advance;
	bool is_coloured;
};

bool lettering_choose(struct lettering *lettering, const char *name, struct error *error);

/* False if no font can. Otherwise the caller frees the word's pixels. */
bool lettering_draw(struct lettering *lettering, const int32_t *codes, int count, bool is_wide,
                    struct word *word);
void lettering_close(struct lettering *lettering);

#endif
