/* What SGR does to the pen. */
#ifndef MOTES_CONSOLE_PENS_H
#define MOTES_CONSOLE_PENS_H

#include "console/scanner.h"

/* What a terminal may draw with, but a cell of ours cannot hold. */
enum {
	EXTRA_UNDERLINE_STYLE = 1 << 0,
	EXTRA_UNDERLINE_COLOUR = 1 << 1,
	EXTRA_OVERLINE = 1 << 2,
	EXTRA_UNKNOWN = 1 << 3,
	EXTRA_LINK = 1 << 4, /* by OSC 8, so no SGR ends it */
};

struct rendition {
	uint64_t pen;
	uint32_t extras;
};

void rendition_apply(struct rendition *rendition, const struct parameters *list);

#endif
