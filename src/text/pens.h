/* What SGR does to a pen. libvterm's own knows nothing of dim and hidden. */
#ifndef MOTES_TEXT_PENS_H
#define MOTES_TEXT_PENS_H

#include "text/scanner.h"

uint64_t pen_after_sgr(uint64_t pen, const struct parameters *list);

#endif
