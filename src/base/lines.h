/* Reads a file by lines as people save it: any line ending, with or without a byte-order mark. */
#ifndef MOTES_BASE_LINES_H
#define MOTES_BASE_LINES_H

#include <stdio.h>

#include "base/buffer.h"

#define UTF8_MARK "\xef\xbb\xbf"

struct lines {
	FILE *file;
	const char *path;
	size_t limit; /* bytes in the file; zero for any number */
	size_t consumed;
	size_t number; /* of the line last read, from 1 */
	bool failed;
	struct buffer line;
};

/* Whether the bytes begin with a UTF-16 byte-order mark. */
bool file_is_utf16(const char *bytes, size_t length);

/* "-" is standard input. */
bool lines_open(struct lines *lines, const char *path, size_t limit, struct error *error);

/* The next line without its trailing blanks. NULL at the end, or with `failed` and error set. */
char *lines_next(struct lines *lines, struct error *error);

/* Goes back to the first line: of the file, or of `copy` if not NULL, which it takes over. */
bool lines_restart(struct lines *lines, FILE *copy, struct error *error);

/* Puts the file and line before an error, and returns false. */
bool lines_blame(const struct lines *lines, struct error *error);
void lines_close(struct lines *lines);

/* Cuts blanks from both ends, in place. No-break spaces, as pasted from the web, become blanks. */
char *line_trim(char *text);

/* What follows a string in double quotes at the start of a text; or all of it, if none is there. */
char *line_after_quotes(char *text);

#endif
