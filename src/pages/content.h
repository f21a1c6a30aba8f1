/* What a run shows: a text, in ordinary or big letters; a picture; or the built-in page. */
#ifndef MOTES_PAGES_CONTENT_H
#define MOTES_PAGES_CONTENT_H

#include "pages/dye.h"
#include "pages/lettering.h"
#include "sim/effect.h"
#include "text/text.h"

/* All zeros but for the text has ordinary letters, in their own colours. */
struct content {
	struct text *text;
	struct bitmap picture; /* if the text turned out to be one */
	struct buffer picture_storage;
	struct lettering lettering;
	bool is_big;
	bool is_banner;       /* which is only as large as it needs to be */
	bool shows_last_line; /* of a text that is big and is followed */
	bool is_dyed;         /* ordinary letters too, as big ones always are */
	enum finish finish;   /* for big letters */
	struct dye dye;       /* for those; all zeros to follow the text */
	bool has_letters;     /* the page last laid out is the user's text, in ordinary letters */
	uint32_t missing;     /* a character that has kept the text from being big; or 0 */
};

/* Call once the text is read. If that is a picture, it is decoded. */
bool content_load(struct content *content, struct error *error);

/* With no text, it gives as much of the built-in page as is needed. */
void content_lay_out(struct content *content, struct page *page, int cols, int rows,
                     enum page_need need);

/* The cells that a banner of big letters or a picture takes in a room. None for any other. */
struct extent content_measure(struct content *content, struct extent room);
void content_warn(const struct content *content);
void content_free(struct content *content);

#endif
