/* The lines of a recording's header that tell which text and model it was made with. */
#ifndef MOTES_APP_PROVENANCE_H
#define MOTES_APP_PROVENANCE_H

#include "text/text.h"

enum { PROVENANCE_NAME_SIZE = 128 };

/* All zeros says nothing, as in a script written by hand. */
struct provenance {
	bool has_text;
	uint32_t text_sum;
	/* Only for messages: a script can name no file to read. */
	char text_name[PROVENANCE_NAME_SIZE], model_name[PROVENANCE_NAME_SIZE];
};

/* `model` is its path, or NULL. */
void provenance_add_lines(struct buffer *header, const struct text *text, const char *model);

bool provenance_knows(const char *name);
bool provenance_set(struct provenance *recorded, const char *name, const char *value,
                    struct error *error);

/* Fails if the text or the model is missing. Another one is allowed, and provenance_warn tells. */
bool provenance_check(const struct provenance *recorded, const struct text *text, const char *model,
                      struct error *error);
void provenance_warn(const struct provenance *recorded, const struct text *text,
                     const char *script);

#endif
