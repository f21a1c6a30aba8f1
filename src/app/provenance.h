/* The lines of a recording's header that tell when, and with which files, it was made. */
#ifndef MOTES_APP_PROVENANCE_H
#define MOTES_APP_PROVENANCE_H

#include "base/moment.h"
#include "text/text.h"

enum { PROVENANCE_NAME_SIZE = 128 };

/* All zeros says nothing, as in a script written by hand. */
struct provenance {
	bool has_start;
	struct moment start; /* of the clock */
	bool has_text;
	uint32_t text_sum;
	/* Only for messages: a script can name no file to read. */
	char text_name[PROVENANCE_NAME_SIZE], model_name[PROVENANCE_NAME_SIZE];
	char font_name[PROVENANCE_NAME_SIZE];
};

/* The last three are NULL if the run has none. */
void provenance_add_lines(struct buffer *header, const struct text *text, const char *model,
                          const char *font, const struct moment *start);

bool provenance_knows(const char *name);
bool provenance_set(struct provenance *recorded, const char *name, const char *value,
                    struct error *error);

/*
 * Fails if the text, model or font is missing. Another one is allowed, and provenance_warn tells.
 */
bool provenance_check(const struct provenance *recorded, const struct text *text, const char *model,
                      const char *font, struct error *error);
void provenance_warn(const struct provenance *recorded, const struct text *text,
                     const char *script);

#endif
