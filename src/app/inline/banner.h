/* The text of --inline, as cat would leave it on a terminal; and the box in which it plays. */
#ifndef MOTES_APP_INLINE_BANNER_H
#define MOTES_APP_INLINE_BANNER_H

#include "app/inputs.h"
#include "fit/look.h"

struct banner {
	struct content *content;
	struct style style;
	struct look *look;
	bool is_drawn;  /* it is big letters or a picture, and not lines of text */
	int cols, rows; /* of the box, at the left of the last rows; it may have none */
	bool is_plain;  /* it is printed with no escapes */
	int fd;         /* that gets the lines above the box, as they come; or -1 */
	struct buffer above;
};

/* Reads the whole text, for a terminal of this size. Set `style`, `is_plain` and `fd` first. */
bool banner_read(struct banner *banner, struct inputs *inputs, int cols, int rows,
                 struct error *error);

/* Adds the text of the box, from its top left corner, and leaves the cursor where cat would. */
void banner_add(const struct banner *banner, struct buffer *out);
void banner_free(struct banner *banner);

#endif
