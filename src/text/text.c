#include "text/text.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/limits.h"
#include "base/lines.h"
#include "base/maths.h"
#include "base/random.h"
#include "base/wait.h"
#include "text/sniff.h"

#define PATIENCE 1.0

enum { READ_SIZE = 64 * 1024 };
enum { KEPT_FOR_REFLOW = MEBIBYTE / 2 }; /* at least, while following */

static bool cannot_read(const struct text *text, struct error *error)
{
	return error_set(error, "cannot read '%s': %s; %s", text->name, strerror(errno),
	                 errno == ENOENT ? "to show those very words, give them with --message"
	                                 : "name a text or a picture, or - for standard input");
}

/* Closing a pipe is what stops an endless writer, such as yes. */
static void stop_reading(struct text *text)
{
	if (text->fd >= 0)
		close(text->fd);
	text->fd = -1;
}

static size_t lines_before(const struct text *text, size_t end)
{
	size_t lines = text->dropped.lines;

	for (size_t i = 0; i < end; i++)
		lines += text->bytes.data[i] == '\n';
	return lines;
}

static uint64_t sum_before(const struct text *text, size_t end)
{
	size_t mark = strlen(UTF8_MARK);
	bool marked = text->dropped.bytes == 0 && end >= mark &&
	              memcmp(text->bytes.data, UTF8_MARK, mark) == 0;
	uint64_t sum = text->dropped.sum;

	for (size_t i = marked ? mark : 0; i < end; i++)
		if (text->bytes.data[i] != '\r' && text->bytes.data[i] != '\n')
			sum = hash_number(sum + (uint8_t)text->bytes.data[i]);
	return sum;
}

struct console *text_open_console(struct text *text, struct extent size)
{
	int cols = text->centred ? MAX_COLS : size.cols;
	struct console *console =
		text->dropped.console != NULL
			? console_copy(text->dropped.console)
			: console_open(cols, size.rows, text_line_ends(text), &text->clusters);

	if (console_rows(console)->cols != cols || console_rows(console)->count != size.rows)
		console_resize(console, cols, size.rows);
	console_options(console)->line_ends = text_line_ends(text);
	if (text->centred)
		console_stop_wrapping(console);
	return console;
}

void text_feed(struct text *text)
{
	struct console *console = text->console;
	const struct console_state *state = console_state(console);
	size_t start = state->taken - text->fed; /* of the bytes, in the console's count */

	if (text->fed < text->bytes.length)
		console_feed(console, text->bytes.data + text->fed, text->bytes.length - text->fed);
	text->fed = text->bytes.length;
	if (text->fd < 0 && (text->follows || text->bytes.length < MAX_TEXT_BYTES))
		console_finish(console);
	if (text->bad_line == 0 && state->bad_at > start && text->console_use != CONSOLE_SESSION)
		text->bad_line =
			1 + lines_before(text, min_size(state->bad_at - start - 1, text->fed));
}

/* What they did to the screen, such as setting a pen or margins, lasts in a console. */
static void drop_oldest(struct text *text)
{
	size_t count = text->bytes.length - KEPT_FOR_REFLOW;

	if (text->console != NULL)
		text_feed(text);
	if (text->console_use == CONSOLE_OURS) {
		if (text->dropped.console == NULL)
			text->dropped.console = text_open_console(text, text->first_size);
		console_feed(text->dropped.console, text->bytes.data, count);
	}
	text->dropped.sum = sum_before(text, count);
	text->dropped.lines = lines_before(text, count);
	text->dropped.bytes += count;
	text->fed -= min_size(count, text->fed);
	buffer_drop_front(&text->bytes, count);
}

static bool is_not_text(const struct text *text, struct error *error)
{
	return error_set(error, "%s is not text, but binary data; name a text or a picture",
	                 text->name);
}

static bool check_is_text(const struct text *text, struct error *error)
{
	enum content_kind content = sniff_content(&text->bytes);

	if (content == CONTENT_BINARY)
		return is_not_text(text, error);
	return content == CONTENT_TEXT ||
	       error_set(error, "%s looks like UTF-16; add --encoding utf-16%s", text->name,
	                 content == CONTENT_UTF16_LITTLE ? "le" : "be");
}

/*
 * A file's encoding, if it is known, and a SAUCE record say that it is text. Only a signature says
 * more.
 */
static bool decode(struct text *text, bool at_end, struct error *error)
{
	size_t start = text->bytes.length;
	bool is_near_start = text->dropped.bytes == 0 && start < SNIFFED_BYTES;

	if (!text->is_verbatim && !text->decoder.has_begun &&
	    sniff_is_known_binary(&text->decoder.raw))
		return is_not_text(text, error);
	decoder_run(&text->decoder, at_end, &text->bytes);
	if (text->is_verbatim)
		return true;
	size_t end = sniff_end_of_art(&text->bytes, start);

	text->is_art = end < text->bytes.length;
	text->bytes.length = end;
	text->fed = min_size(text->fed, end);
	return !is_near_start || text->is_art || text->decoder.encoding != NULL ||
	       check_is_text(text, error);
}

static bool starts_picture(const struct text *text)
{
	return !text->is_verbatim && !text->decoder.has_begun &&
	       (sniff_is_picture(&text->decoder.raw) ||
	        (text->decoder.encoding == NULL && sniff_is_svg(&text->decoder.raw)));
}

static bool keep_picture(struct text *text, bool at_end, struct error *error)
{
	struct buffer *raw = &text->decoder.raw;

	buffer_add(&text->bytes, raw->data, raw->length);
	raw->length = 0;
	if (at_end)
		stop_reading(text);
	return text->bytes.length <= MAX_PAGE_PICTURE_BYTES ||
	       error_set(error, "the picture '%s' is over the limit of %d MiB; make it smaller",
	                 text->name, MAX_PAGE_PICTURE_BYTES / MEBIBYTE);
}

/* Its start is enough to tell it from another. */
void text_forget_picture(struct text *text)
{
	text->dropped.sum = sum_before(text, min_size(text->bytes.length, READ_SIZE));
	text->dropped.bytes = text->bytes.length;
	buffer_free(&text->bytes);
}

bool text_read(struct text *text, struct error *error)
{
	struct buffer *raw = &text->decoder.raw;
	ssize_t count = read(text->fd, buffer_reserve(raw, READ_SIZE), READ_SIZE);

	if (count < 0)
		return errno == EINTR || errno == EAGAIN || cannot_read(text, error);
	raw->length += (size_t)count;
	text->is_picture = text->is_picture || starts_picture(text);
	if (text->is_picture)
		return keep_picture(text, count == 0, error);
	if (!decode(text, count == 0, error))
		return false;
	if (text->follows && text->bytes.length > 3 * KEPT_FOR_REFLOW)
		drop_oldest(text);
	text->bytes.length = min_size(text->bytes.length, MAX_TEXT_BYTES);
	if (count == 0 || text->is_art || text->bytes.length == MAX_TEXT_BYTES)
		stop_reading(text);
	return true;
}

/* Says why nothing is happening, if someone is there to wonder and is not being prompted. */
bool text_await(struct text *text, bool whole, struct error *error)
{
	size_t wanted = text->is_stream && !whole ? 1 : SIZE_MAX;
	/* It would stay above a banner. */
	bool explained =
		!isatty(STDERR_FILENO) || (text->console_use == CONSOLE_FIXED && text->is_stream);

	while (text->fd >= 0 && (text->bytes.length < wanted || text->is_picture)) {
		struct pollfd watched = {.fd = text->fd, .events = POLLIN};
		bool explains = !explained && (text->bytes.length > 0 || isatty(text->fd));
		int ready = wait_for(&watched, 1, explains ? clock_now() + PATIENCE : INFINITY);

		if (ready < 0 &&
		    errno == EINTR) { /* only a signal that ends the run is caught yet */
			stop_reading(text);
		} else if (ready == 0) {
			error_print("waiting for the end of %s%s", text->name,
			            isatty(text->fd) ? "; Ctrl-D ends it" : "");
			explained = true;
		} else if (!text_read(text, error)) {
			return false;
		}
	}
	return true;
}

bool text_open(struct text *text, const char *path, struct error *error)
{
	bool is_stdin = strcmp(path, "-") == 0;
	struct stat status;

	text->name = is_stdin ? "standard input" : path;
	text->fd = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_NOCTTY);
	if (text->fd < 0 || fstat(text->fd, &status) != 0)
		return cannot_read(text, error);
	text->is_stream = !S_ISREG(status.st_mode) && !isatty(text->fd);
	return true;
}

void text_keep_verbatim(struct text *text)
{
	text->is_verbatim = true;
	decoder_keep_mark(&text->decoder);
}

enum line_ends text_line_ends(const struct text *text)
{
	bool has_no_lf = text->fd < 0 && text->dropped.lines == 0 && text->bytes.length > 0 &&
	                 memchr(text->bytes.data, '\n', text->bytes.length) == NULL;

	return has_no_lf ? ENDS_IN_CR : ENDS_IN_LF;
}

uint32_t text_sum(const struct text *text)
{
	return (uint32_t)sum_before(text, text->bytes.length);
}

void text_warn(const struct text *text)
{
	const char *encoding = text->decoder.encoding;

	if (text->is_only_picture)
		error_print("%s: warning: " ONLY_PICTURE, text->name);
	if (text->bad_line > 0)
		error_print(
			"%s:%zu: warning: bytes that are not %s show as U+FFFD; name the right encoding, as in --encoding %s",
			text->name, text->bad_line, encoding != NULL ? encoding : "UTF-8",
			text->is_art ? "cp437" : "latin1");
}

void text_close(struct text *text)
{
	stop_reading(text);
	decoder_close(&text->decoder);
	buffer_free(&text->bytes);
	console_close(text->console);
	console_close(text->dropped.console);
	rows_free(&text->above);
	clusters_free(&text->clusters);
}
