/* Decodes a picture with gdk-pixbuf. */
#ifndef MOTES_PAGES_PICTURE_FILE_H
#define MOTES_PAGES_PICTURE_FILE_H

#include "gfx/bitmap.h"

/* It comes the right way up, and no larger than a screen can use. Its pixels are in `storage`. */
bool picture_file_decode(const struct buffer *file, struct buffer *storage, struct bitmap *bitmap,
                         struct error *error);

#endif
