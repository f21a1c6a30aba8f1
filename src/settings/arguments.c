/* Not by getopt_long: it takes abbreviations, and a new option could then break a script. */
#include "settings/arguments.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"

/* `attached` is a value in the same word, or NULL; otherwise the next word is taken. */
static bool take_option(struct settings *settings, const struct setting *entry,
                        const char *attached, char *const **words, struct error *error)
{
	const char *value = attached;

	if (value == NULL && entry->spec->type == OPTION_FLAG)
		value = "on";
	if (value == NULL && **words == NULL)
		return error_set(error, "--%s needs a value; see motes %s%s--help", entry->name,
		                 entry->effect != NULL ? entry->effect->name : "",
		                 entry->effect != NULL ? " " : "");
	if (value == NULL)
		value = *(*words)++;
	return settings_set(settings, entry, value, FROM_COMMAND, error) ||
	       error_prefix(error, "--%s", entry->name);
}

static bool take_long(struct settings *settings, const char *word, char *const **words,
                      struct error *error)
{
	char *name = xstrdup(word);
	char *equals = strchr(name, '=');

	if (equals != NULL)
		*equals = '\0';
	const struct setting *entry = settings_find(settings, name, "--", error);
	bool ok = entry != NULL &&
	          take_option(settings, entry, equals != NULL ? equals + 1 : NULL, words, error);

	free(name);
	return ok;
}

static bool take_letters(struct settings *settings, const char *letters, char *const **words,
                         struct error *error)
{
	for (const char *at = letters; *at != '\0'; at++) {
		size_t i = 0;

		while (i < GENERAL_OPTION_COUNT && general_options[i].letter != *at)
			i++;
		if (i == GENERAL_OPTION_COUNT)
			return error_set(error, "unknown option '-%.60s'; see motes --help",
			                 letters);
		if (general_options[i].type != OPTION_FLAG)
			return take_option(settings, &settings->entries[i],
			                   at[1] != '\0' ? at + 1 : NULL, words, error);
		take_option(settings, &settings->entries[i], NULL, words, error);
	}
	return true;
}

static bool take_operands(struct settings *settings, const char *first, const char *second,
                          struct error *error)
{
	struct scene_list list;

	settings->text_path = second;
	if (first == NULL ||
	    settings_set(settings, &settings->entries[OPT_SCENES], first, FROM_COMMAND, error)) {
		if (second == NULL || access(second, F_OK) == 0 ||
		    !scene_list_parse(&list, second, error))
			return true;
		scene_list_free(&list);
		return error_set(
			error, "there is no file '%s'; join effects with + or a comma, like %s+%s",
			second, first, second);
	}
	bool is_file = strcmp(first, "-") == 0 || access(first, F_OK) == 0;

	if (second != NULL)
		return is_file &&
		       error_set(error, "'%s' is a file; put SCENES first, then one FILE", first);
	/* A missing file is better reported as one than as an unknown effect. */
	settings->text_path = first;
	if (is_file || strpbrk(first, "./") != NULL)
		return true;
	struct error cause = *error;

	return strstr(cause.text, "did you mean") == NULL &&
	       error_set(error, "%s, or give words to show with --message", cause.text);
}

bool arguments_parse(struct settings *settings, char *const *words, struct error *error)
{
	const char *operands[2] = {NULL, NULL};
	size_t operand_count = 0;
	bool options_end = false;
	bool ok = true;

	while (ok && *words != NULL) {
		const char *word = *words++;

		if (!options_end && strcmp(word, "--") == 0)
			options_end = true;
		else if (!options_end && strncmp(word, "--", 2) == 0)
			ok = take_long(settings, word + 2, &words, error);
		else if (!options_end && word[0] == '-' && word[1] != '\0')
			ok = take_letters(settings, word + 1, &words, error);
		else if (operand_count < COUNT_OF(operands))
			operands[operand_count++] = word;
		else
			ok = error_set(
				error,
				"too many operands at '%s'; give SCENES and one FILE, or words in quotes with --message",
				word);
	}
	return ok && take_operands(settings, operands[0], operands[1], error);
}
