#include "text/text.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/limits.h"
#include "base/lines.h"
#include "base/random.h"
#include "text/graphemes.h"
#include "text/layout.h"
#include "text/stand_in.h"

enum { READ_SIZE = 64 * 1024, PATIENCE_MILLISECONDS = 1000 };

static bool cannot_read(const struct text *text, struct error *error)
{
	return error_set(error, "cannot read '%s': %s; name a text file, or - for standard input",
	                 text->name, strerror(errno));
}

/* Closing a pipe is what stops an endless writer, such as yes. */
static void stop_reading(struct text *text)
{
	if (text->fd >= 0)
		close(text->fd);
	text->fd = -1;
}

bool text_read(struct text *text, struct error *error)
{
	size_t room = MAX_TEXT_BYTES - text->bytes.length;

	if (room > READ_SIZE)
		room = READ_SIZE;
	ssize_t count = read(text->fd, buffer_reserve(&text->bytes, room), room);

	if (count < 0)
		return errno == EINTR || errno == EAGAIN || cannot_read(text, error);
	text->bytes.length += (size_t)count;
	if (count == 0 || text->bytes.length == MAX_TEXT_BYTES)
		stop_reading(text);
	return true;
}

/* Says why nothing is happening, if someone is there to wonder and is not being prompted. */
static bool read_at_least(struct text *text, size_t wanted, struct error *error)
{
	bool explained = !isatty(STDERR_FILENO);

	while (text->fd >= 0 && text->bytes.length < wanted) {
		struct pollfd watched = {.fd = text->fd, .events = POLLIN};
		bool explains = !explained && (text->bytes.length > 0 || isatty(text->fd));

		if (poll(&watched, 1, explains ? PATIENCE_MILLISECONDS : -1) == 0) {
			error_print("waiting for the end of %s%s", text->name,
			            isatty(text->fd) ? "; Ctrl-D ends it" : "");
			explained = true;
		} else if (!text_read(text, error)) {
			return false;
		}
	}
	return true;
}

bool text_open(struct text *text, const char *path, bool wait, struct error *error)
{
	bool is_stdin = strcmp(path, "-") == 0;
	struct stat status;

	text->name = is_stdin ? "standard input" : path;
	text->fd = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_NOCTTY);
	if (text->fd < 0 || fstat(text->fd, &status) != 0)
		return cannot_read(text, error);
	text->is_stream = !S_ISREG(status.st_mode) && !isatty(text->fd);
	return read_at_least(text, text->is_stream && !wait ? 1 : SIZE_MAX, error);
}

void text_lay_out(struct text *text, struct page *page, int cols, int rows, bool centred,
                  bool stand_in)
{
	bool may_be_cut = text->fd >= 0 || text->bytes.length == MAX_TEXT_BYTES;
	struct grapheme_reader reader;

	page_init(page, cols, rows, &text->clusters);
	graphemes_open(&reader, text->bytes.data,
	               may_be_cut ? utf8_whole_length(&text->bytes) : text->bytes.length);
	if (centred)
		layout_centred(&reader, page, &text->clusters);
	else
		layout_wrapped(&reader, page, &text->clusters);
	text->fills_page = reader.ahead != CODE_END;
	if (text->bad_line == 0)
		text->bad_line = reader.bad_line;
	if (stand_in && !text_is_given(text))
		stand_in_fill(page);
	page_finish(page);
}

uint32_t text_sum(const struct text *text)
{
	size_t mark = strlen(UTF8_MARK);
	bool marked = text->bytes.length >= mark && memcmp(text->bytes.data, UTF8_MARK, mark) == 0;
	uint64_t sum = 0;

	for (size_t i = marked ? mark : 0; i < text->bytes.length; i++)
		if (text->bytes.data[i] != '\r' && text->bytes.data[i] != '\n')
			sum = hash_number(sum + (uint8_t)text->bytes.data[i]);
	return (uint32_t)sum;
}

void text_warn(const struct text *text)
{
	if (text->bad_line == 0)
		return;
	error_print("%s:%zu: warning: %s; convert it with iconv -t UTF-8", text->name,
	            text->bad_line,
	            file_is_utf16(text->bytes.data, text->bytes.length)
	                    ? "the text is UTF-16, not UTF-8"
	                    : "bytes that are not UTF-8 show as U+FFFD");
}

void text_close(struct text *text)
{
	stop_reading(text);
	buffer_free(&text->bytes);
	clusters_free(&text->clusters);
}
