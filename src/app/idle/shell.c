#include "app/idle/shell.h"

#include <sys/stat.h>

#include "base/environment.h"
#include "base/option.h"

/* The name of the program, without the - that marks a login shell. */
static const char *base_name(const char *word)
{
	const char *slash = strrchr(word, '/');

	return slash != NULL ? slash + 1 : word + (word[0] == '-');
}

static bool is_one_of(const char *word, const char *const *list)
{
	while (*list != NULL && strcmp(word, *list) != 0)
		list++;
	return *list != NULL;
}

static bool takes_value(const char *option, bool is_fish)
{
	if (starts_with(option, "--"))
		return is_one_of(option, WORDS("--rcfile", "--init-file", "--emulate",
		                               "--init-command", "--features"));
	return strchr(is_fish ? "Cdfop" : "oO", option[strlen(option) - 1]) != NULL;
}

static bool gives_command(const char *option)
{
	return starts_with(option, "--") ? starts_with(option, "--com")
	                                 : strchr(option, 'c') != NULL;
}

/* An rc file that was a pipe, or that has been removed, cannot be read a second time. */
static bool can_reread(const char *option, const char *value)
{
	struct stat status;

	return !is_one_of(option, WORDS("--rcfile", "--init-file")) ||
	       (stat(value, &status) == 0 && S_ISREG(status.st_mode));
}

bool shell_is_for_typing(char *const *words)
{
	if (words[0] == NULL || !starts_with_any(base_name(words[0]), WORDS("bash", "zsh", "fish")))
		return false;
	bool is_fish = starts_with(base_name(words[0]), "fish");

	for (words++; *words != NULL; words++) {
		const char *option = *words;

		if ((option[0] != '-' && option[0] != '+') || gives_command(option))
			return false;
		if (takes_value(option, is_fish) &&
		    (*++words == NULL || !can_reread(option, *words)))
			return false;
	}
	return true;
}
