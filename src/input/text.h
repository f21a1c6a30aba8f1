/* The user's text. It is kept as bytes, and only the part that shows is ever decoded. */
#ifndef MOTES_INPUT_TEXT_H
#define MOTES_INPUT_TEXT_H

#include "base/buffer.h"
#include "gfx/page.h"

/* All zeros but for an fd of -1 is no text. */
struct text {
	const char *name;
	int fd; /* -1 once it is all read */
	struct buffer bytes;
	struct clusters clusters;
	size_t bad_line; /* the first shown that is not UTF-8; 0 for none */
	bool awaited;    /* a pipe is about to bring it, so no stand-in should flash by first */
	bool fills_page; /* at the last layout, more text would have changed nothing */
};

/* "-" is standard input. With `wait`, or for a regular file, it also reads the whole. */
bool text_open(struct text *text, const char *path, bool wait, struct error *error);

/* Reads once from fd, which blocks unless poll says that it is ready. */
bool text_read(struct text *text, struct error *error);

/* Makes a page of the first screenful. With `stand_in`, no text at all gives the built-in one. */
void text_lay_out(struct text *text, struct page *page, int cols, int rows, bool centred,
                  bool stand_in);

/* Prints the one warning about bytes that are not UTF-8, if any were shown. */
void text_warn(const struct text *text);
void text_close(struct text *text);

#endif
