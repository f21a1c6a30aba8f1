/* gdk-pixbuf shows what there is of some kinds of file that are cut short, and says nothing. */
#ifndef MOTES_PAGES_PICTURE_END_H
#define MOTES_PAGES_PICTURE_END_H

#include "base/buffer.h"

/* Whether a PNG, JPEG or BMP stops before its end. Bytes after the end do not matter. */
bool picture_is_cut(const struct buffer *file);

#endif
