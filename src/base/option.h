/* An option is declared once; parsing, help, the man page and the completions all read this. */
#ifndef MOTES_BASE_OPTION_H
#define MOTES_BASE_OPTION_H

#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/colour.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

enum option_type {
	OPTION_FLAG,   /* takes no value on the command line */
	OPTION_SWITCH, /* on or off */
	OPTION_CHOICE,
	OPTION_INTEGER,
	OPTION_NUMBER,
	OPTION_TIME, /* in seconds */
	OPTION_BYTES,
	OPTION_SEED,
	OPTION_SIZE,
	OPTION_COLOUR,
	OPTION_COLOURS,
	OPTION_TEXT,   /* its user parses it */
	OPTION_STRING, /* words to be shown, which a file may put in quotes */
	OPTION_FILE,
};

/* Where an option may be set. Each scope also allows the places of those after it. */
enum option_scope {
	SCOPE_SIMULATION, /* a script's header */
	SCOPE_VIEW,       /* the config file */
	SCOPE_COMMAND,    /* the command line */
};

struct option_spec {
	const char *name;
	char letter;
	bool is_rare; /* --help only names it */
	enum option_type type;
	enum option_scope scope;
	int role;            /* of a colour: the one in the theme that it stands in for */
	const char *initial; /* the default, as a user would write it; NULL for none */
	const char *const
		*words; /* the choices; for other types, words allowed instead of a value */
	double min, max;
	const char *placeholder; /* in place of its type's */
	const char *help;
};

/* Where an option has the word "auto", it comes before the others. */
enum { WORD_AUTO, WORD_FIRST };

enum { OPTION_NO_WORD = -1, OPTION_MAX_COLOURS = 16 };

struct option_value {
	char *text; /* as it was written; NULL if it has no value */
	int word;   /* index in the spec's words, or OPTION_NO_WORD */
	bool on;
	double number;
	uint64_t seed;
	int cols, rows;
	size_t colour_count;
	rgb colours[OPTION_MAX_COLOURS];
};

/* On failure the value is unchanged. */
bool option_parse(const struct option_spec *spec, const char *text, struct option_value *value,
                  struct error *error);
bool option_parse_size(const char *text, int *cols, int *rows, struct error *error);

/*
 * A string in a file may be written as in JSON, which keeps its blanks and can hold line breaks.
 * The first adds the string that such a text stands for, and the second adds such a text.
 */
bool option_add_unquoted(const char *text, struct buffer *out, struct error *error);
void option_add_quoted(const char *string, struct buffer *out);

/* The number, or `otherwise` if a word such as "auto" stands in its place. */
double option_number_or(const struct option_value *value, double otherwise);

/* What follows the name in a synopsis: "N", "TIME", "on|off". Nothing for a flag. */
void option_add_placeholder(const struct option_spec *spec, struct buffer *out);

/* The values allowed, such as "1 to 60, or auto". Nothing if the placeholder says it all. */
void option_add_range(const struct option_spec *spec, struct buffer *out);

#endif
