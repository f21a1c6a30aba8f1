#include "app/provenance.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Without its folder: recordings get shared. */
static void add_name(struct buffer *header, const char *path)
{
	const char *slash = strrchr(path, '/');
	char safe[PRINTABLE_SIZE];

	make_printable(safe, slash != NULL ? slash + 1 : path);
	buffer_printf(header, " %s\n", safe);
}

void provenance_add_lines(struct buffer *header, const struct text *text, const char *model,
                          const char *font, const struct moment *start)
{
	if (text_is_given(text) && !text->is_message) {
		buffer_printf(header, "text %08" PRIx32, text_sum(text));
		add_name(header, text->name);
	}
	if (model != NULL) {
		buffer_add_text(header, "model");
		add_name(header, model);
	}
	if (font != NULL) {
		buffer_add_text(header, "big-font");
		add_name(header, font);
	}
	if (start != NULL) {
		buffer_add_text(header, "start ");
		moment_add_text(*start, header);
		buffer_add_text(header, "\n");
	}
}

bool provenance_knows(const char *name)
{
	return strcasecmp(name, "text") == 0 || strcasecmp(name, "model") == 0 ||
	       strcasecmp(name, "big-font") == 0 || strcasecmp(name, "start") == 0;
}

bool provenance_set(struct provenance *recorded, const char *name, const char *value,
                    struct error *error)
{
	char *end;

	if (strcasecmp(name, "start") == 0) {
		recorded->has_start = true;
		return moment_parse(value, &recorded->start, error);
	}
	if (strcasecmp(name, "text") != 0) {
		snprintf(strcasecmp(name, "model") == 0 ? recorded->model_name
		                                        : recorded->font_name,
		         PROVENANCE_NAME_SIZE, "%s", value);
		return true;
	}
	recorded->has_text = true;
	recorded->text_sum = (uint32_t)strtoul(value, &end, 16);
	snprintf(recorded->text_name, sizeof recorded->text_name, "%s", end + strspn(end, " \t"));
	return end == value + 8 ||
	       error_set(error, "a script can name no file; give the text on the command line");
}

bool provenance_check(const struct provenance *recorded, const struct text *text, const char *model,
                      const char *font, struct error *error)
{
	if (recorded->has_text && !text_is_given(text))
		return error_set(
			error,
			"it was recorded over the text of '%s'; give that as FILE, or remove its 'text' line",
			recorded->text_name);
	if (recorded->model_name[0] != '\0' && model == NULL)
		return error_set(
			error,
			"it was recorded with the model '%s'; give that with --fox-model, or remove its 'model' line",
			recorded->model_name);
	if (recorded->font_name[0] != '\0' && font == NULL)
		return error_set(
			error,
			"it was recorded with the font '%s'; give that with --font, or remove its 'big-font' line",
			recorded->font_name);
	return true;
}

void provenance_warn(const struct provenance *recorded, const struct text *text, const char *script)
{
	if (recorded->has_text && text->fd < 0 && text_sum(text) != recorded->text_sum)
		error_print("%s: warning: it was recorded over another text, that of '%s'", script,
		            recorded->text_name);
}
