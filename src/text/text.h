/* The user's text. It is kept as bytes, so that it can be laid out again for another size. */
#ifndef MOTES_TEXT_TEXT_H
#define MOTES_TEXT_TEXT_H

#include "console/console.h"
#include "gfx/page.h"
#include "text/decoder.h"
#include "text/layout.h"

#define ONLY_PICTURE "the text is a sixel or kitty picture; ask its maker for characters instead"

/* All zeros but for an fd of -1 is no text. */
struct text {
	const char *name;
	int fd;         /* -1 once it is all read */
	bool named;     /* by the user, so it is the page even if it is empty */
	bool is_stream; /* from a program, which may also be using the terminal */
	bool follows;   /* the last screenful shows, and not the first */
	bool centred;
	bool is_verbatim; /* its bytes are only passed on, so it may be anything */
	bool is_message;
	bool is_picture; /* the bytes are those of a picture file */
	bool is_art;     /* it ended in a SAUCE record */
	struct decoder decoder;
	struct buffer bytes; /* in UTF-8 */
	struct {
		size_t bytes, lines;
		uint64_t sum;
		struct console *console; /* as they left it; NULL if there are none */
	} dropped;                       /* from the front of those, while following */
	struct extent first_size;        /* of the page, as far as it is known before the reading */

	struct clusters clusters;
	struct console *console;
	enum console_use {
		CONSOLE_OURS,    /* made anew for each size of page */
		CONSOLE_FIXED,   /* the page is its top left */
		CONSOLE_SESSION, /* resized with the page, as the command's terminal is */
	} console_use;
	size_t fed;        /* of the bytes, to the console */
	struct rows above; /* the lines of the first screenful that have scrolled off */
	int page_cols;
	size_t bad_line; /* the first shown that is not in its encoding; 0 for none */
	bool is_only_picture;
};

/* "-" is standard input. */
bool text_open(struct text *text, const char *path, struct error *error);

/*
 * With `whole`, or for a regular file, it reads it all. Otherwise it waits for the first bytes, so
 * that until then their writer can prompt and complain on the terminal.
 */
bool text_await(struct text *text, bool whole, struct error *error);

/* Reads once from fd, which blocks unless poll says that it is ready. */
bool text_read(struct text *text, struct error *error);

/* For bytes that are another program's business: nothing is refused, cut or taken for a mark. */
void text_keep_verbatim(struct text *text);

/* In place of a file, or of the message before. It is given a line end, as by echo. */
void text_set_message(struct text *text, const char *message);

/* Frees the bytes of a picture that has been decoded. */
void text_forget_picture(struct text *text);

/* The screenful that shows at a size; and, after that, whether there is more. */
struct lines_shown text_lines(struct text *text, int cols, int rows);
bool text_overflows(const struct text *text);

/* Adds that screenful to an empty page. */
void text_lay_out(struct text *text, struct page *page);

/* A number for the text, which its line endings and byte-order mark do not change. */
uint32_t text_sum(const struct text *text);

/* How its lines end, as far as can be told yet. */
enum line_ends text_line_ends(const struct text *text);

/*
 * Makes a console that the caller has set up the source of the page, and takes it over. The text
 * then follows, and is not centred.
 */
void text_adopt(struct text *text, struct console *console, enum console_use use);

/* A console for a page of this size, in the state that the bytes which are kept start from. */
struct console *text_open_console(struct text *text, struct extent size);

/* Gives the console all that has been read. */
void text_feed(struct text *text);

/* Prints the warnings about what could not be shown. */
void text_warn(const struct text *text);
void text_close(struct text *text);

static inline bool text_is_given(const struct text *text)
{
	return text->named || text->bytes.length + text->dropped.bytes > 0;
}

/* Whether more text would change nothing. */
static inline bool text_fills_page(const struct text *text)
{
	return text->console != NULL && console_is_full(text->console);
}

#endif
