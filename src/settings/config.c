#include "settings/config.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/environment.h"
#include "base/lines.h"

static char *unquote(char *value)
{
	size_t length = strlen(value);

	if (length < 2 || (value[0] != '"' && value[0] != '\'') || value[length - 1] != value[0])
		return value;
	value[length - 1] = '\0';
	return value + 1;
}

/* No shell has seen the line, but people write quotes and paths as if one had. */
static void add_value(const struct option_spec *spec, char *value, struct buffer *text)
{
	const char *home = getenv("HOME");

	if (spec->type != OPTION_STRING || value[0] != '"')
		value = unquote(value);
	if (spec->type != OPTION_STRING && starts_with(value, "~/") && home != NULL)
		buffer_printf(text, "%s%s", home, value + 1);
	else
		buffer_add_text(text, value);
}

static bool take_line(struct settings *settings, char *line, struct error *error)
{
	char *equals = strchr(line, '=');

	if (line[0] == '\0' || line[0] == '#')
		return true;
	if (equals == NULL)
		return error_set(error, "'%.60s' has no '='; write 'long-option = value'", line);
	*equals = '\0';
	const char *name = line_trim(line + strspn(line, "-"));
	const struct setting *entry = settings_find(settings, name, "", error);
	char *value = line_trim(equals + 1);
	struct buffer text = {0};

	if (entry == NULL)
		return false;
	if (starts_with(value, "# ") || strstr(line_after_quotes(value), " # ") != NULL)
		return error_set(error, "a comment follows the value; give it a line of its own");
	add_value(entry->spec, value, &text);
	bool ok = settings_set_named(settings, name, buffer_text(&text), FROM_CONFIG, error);

	buffer_free(&text);
	return ok;
}

bool config_read(struct settings *settings, const char *path, struct error *error)
{
	struct lines lines;
	bool ok = true;

	if (!lines_open(&lines, path, MEBIBYTE, error))
		return false;
	for (char *line; ok && (line = lines_next(&lines, error)) != NULL;)
		ok = take_line(settings, line_trim(line), error) || lines_blame(&lines, error);
	lines_close(&lines);
	return ok && !lines.failed;
}

char *config_find(void)
{
	const char *base = getenv("XDG_CONFIG_HOME");
	const char *home = getenv("HOME");
	struct buffer path = {0};

	if (base != NULL && base[0] != '\0')
		buffer_printf(&path, "%s/motes/config", base);
	else if (home != NULL)
		buffer_printf(&path, "%s/.config/motes/config", home);
	if (path.data != NULL && access(path.data, F_OK) != 0)
		buffer_free(&path);
	return path.data;
}
