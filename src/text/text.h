/* The user's text. It is kept as bytes, and only the part that shows is ever decoded. */
#ifndef MOTES_TEXT_TEXT_H
#define MOTES_TEXT_TEXT_H

#include "base/buffer.h"
#include "gfx/page.h"

/* All zeros but for an fd of -1 is no text. */
struct text {
	const char *name;
	int fd; /* -1 once it is all read */
	struct buffer bytes;
	struct clusters clusters;
	size_t bad_line; /* the first shown that is not UTF-8; 0 for none */
	bool named;      /* by the user, so it is the page even if it is empty */
	bool is_stream;  /* from a program, which may also be using the terminal */
	bool fills_page; /* at the last layout, more text would have changed nothing */
};

/*
 * "-" is standard input. With `wait`, or for a regular file, it reads the whole. Otherwise it waits
 * for the first bytes, so that until then their writer can prompt and complain on the terminal.
 */
bool text_open(struct text *text, const char *path, bool wait, struct error *error);

/* Reads once from fd, which blocks unless poll says that it is ready. */
bool text_read(struct text *text, struct error *error);

/* Makes a page of the first screenful. With `stand_in`, having none gives the built-in one. */
void text_lay_out(struct text *text, struct page *page, int cols, int rows, bool centred,
                  bool stand_in);

/* A number for the text, which its line endings and byte-order mark do not change. */
uint32_t text_sum(const struct text *text);

/* Prints the one warning about bytes that are not UTF-8, if any were shown. */
void text_warn(const struct text *text);
void text_close(struct text *text);

static inline bool text_is_given(const struct text *text)
{
	return text->named || text->bytes.length > 0;
}

#endif
