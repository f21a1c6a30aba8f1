#include "base/lines.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/limits.h"

#define NO_BREAK_SPACE "\xc2\xa0"

/* Room for the largest frame as one line of JSON. */
enum { MAX_LINE_BYTES = 64 * MEBIBYTE };

/* Unlike fopen, it refuses a directory and names the cause. */
static FILE *file_open(const char *path, struct error *error)
{
	FILE *file = fopen(strcmp(path, "-") == 0 ? "/dev/stdin" : path, "rb");
	struct stat status;

	if (file != NULL && fstat(fileno(file), &status) == 0 && S_ISDIR(status.st_mode)) {
		fclose(file);
		file = NULL;
		errno = EISDIR;
	}
	if (file == NULL)
		error_set(error, "cannot read '%s': %s; check the path", path, strerror(errno));
	return file;
}

bool file_is_utf16(const char *bytes, size_t length)
{
	return length >= 2 &&
	       (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0);
}

static bool too_large(const struct lines *lines, struct error *error)
{
	return error_set(error, "%s: the file is over the limit of %zu MiB", lines->path,
	                 lines->limit / MEBIBYTE);
}

bool lines_open(struct lines *lines, const char *path, size_t limit, struct error *error)
{
	struct stat status;

	*lines = (struct lines){.file = file_open(path, error), .path = path, .limit = limit};
	if (lines->file == NULL)
		return false;
	if (limit > 0 && fstat(fileno(lines->file), &status) == 0 &&
	    status.st_size > (off_t)limit) {
		lines_close(lines);
		return too_large(lines, error);
	}
	return true;
}

/* Reads up to a line ending, a NUL or the limit, and returns the byte that stopped it. */
static int read_line(struct lines *lines)
{
	struct buffer *line = &lines->line;
	int byte;

	line->length = 0;
	while ((byte = getc_unlocked(lines->file)) != EOF && byte != '\n' && byte != '\r' &&
	       byte != '\0' && line->length < MAX_LINE_BYTES) {
		if (line->length == line->capacity)
			buffer_reserve(line, 256);
		line->data[line->length++] = (char)byte;
	}
	lines->consumed += line->length + (byte != EOF);
	if (byte == '\r') {
		int next = getc_unlocked(lines->file);

		if (next == '\n')
			lines->consumed++;
		else
			ungetc(next, lines->file);
	}
	return byte;
}

static bool check_line(struct lines *lines, int stop, struct error *error)
{
	if (ferror(lines->file))
		return error_set(error, "cannot read '%s': %s", lines->path, strerror(errno));
	if (lines->limit > 0 && lines->consumed > lines->limit)
		return too_large(lines, error);
	if (lines->number == 1 && file_is_utf16(lines->line.data, lines->line.length))
		error_set(error, "the file is UTF-16; save it as UTF-8");
	else if (stop == '\0')
		error_set(error,
		          "a NUL byte, as in a binary or UTF-16 file; save it as UTF-8 text");
	else if (stop != EOF && stop != '\n' && stop != '\r')
		error_set(error, "the line is over the limit of %d MiB", MAX_LINE_BYTES / MEBIBYTE);
	else
		return true;
	return lines_blame(lines, error);
}

static void trim_end(char *text)
{
	size_t length = strlen(text);

	while (length > 0 && (text[length - 1] == ' ' || text[length - 1] == '\t'))
		text[--length] = '\0';
}

char *lines_next(struct lines *lines, struct error *error)
{
	int stop = read_line(lines);

	lines->number++;
	lines->failed = !check_line(lines, stop, error);
	if (lines->failed || (stop == EOF && lines->line.length == 0))
		return NULL;
	char *text = buffer_text(&lines->line);

	/* On any line: joining files leaves marks in the middle. */
	if (strncmp(text, UTF8_MARK, strlen(UTF8_MARK)) == 0)
		text += strlen(UTF8_MARK);
	trim_end(text);
	return text;
}

bool lines_restart(struct lines *lines, FILE *copy, struct error *error)
{
	if (copy != NULL) {
		fclose(lines->file);
		lines->file = copy;
	}
	lines->consumed = lines->number = 0;
	return !lines->failed &&
	       (fseek(lines->file, 0, SEEK_SET) == 0 ||
	        error_set(error, "cannot read '%s' again: %s", lines->path, strerror(errno)));
}

bool lines_blame(const struct lines *lines, struct error *error)
{
	return error_prefix(error, "%s:%zu", lines->path, lines->number);
}

void lines_close(struct lines *lines)
{
	fclose(lines->file);
	buffer_free(&lines->line);
}

char *line_trim(char *text)
{
	for (char *at = text; (at = strstr(at, NO_BREAK_SPACE)) != NULL;)
		memset(at, ' ', strlen(NO_BREAK_SPACE));
	trim_end(text);
	return text + strspn(text, " \t");
}

char *line_after_quotes(char *text)
{
	for (char *at = text + 1; text[0] == '"' && *at != '\0'; at++) {
		if (*at == '"')
			return at + 1;
		at += *at == '\\' && at[1] != '\0';
	}
	return text;
}
