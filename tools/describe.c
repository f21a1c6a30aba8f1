/*
 * Usage: describe man|bash|zsh|fish <OLD >NEW
 * Copies a file, writing anew from the option table what lies between its two marker lines.
 */
#include <stdio.h>
#include <string.h>

#include "effects/list.h"
#include "settings/help.h"
#include "settings/themes.h"

#define BEGIN_MARK "Generated from the option table"
#define END_MARK "End of the generated part"

/* Prints text with some characters replaced; `swaps` alternates them and their replacements. */
static void print_escaped(const char *text, const char *const *swaps)
{
	for (; *text != '\0'; text++) {
		const char *const *swap = swaps;

		while (*swap != NULL && (*swap)[0] != *text)
			swap += 2;
		if (*swap != NULL)
			fputs(swap[1], stdout);
		else
			putchar(*text);
	}
}

/* The words that can be completed as an option's value. */
static void print_values(const struct option_spec *spec)
{
	const char *const *words = spec->type == OPTION_SWITCH ? WORDS("on", "off") : spec->words;
	const char *gap = "";

	for (; words != NULL && *words != NULL; words++, gap = " ")
		printf("%s%s", gap, *words);
	if (spec->type == OPTION_COLOUR || spec->type == OPTION_COLOURS)
		for (const struct colour_name *known = colour_names; known->name != NULL;
		     known++, gap = " ")
			printf("%s%s", gap, known->name);
}

static void print_effects(const char *before, const char *after)
{
	for (size_t i = 0; i < EFFECT_COUNT; i++)
		printf("%s%s", i == 0 ? before : " ", effects[i]->name);
	puts(after);
}

static void man_option(const struct setting *entry)
{
	const char *const *swaps = WORDS("-", "\\-");
	struct buffer text = {0};

	buffer_add_text(&text, ".TP\n");
	if (entry->spec->letter != '\0')
		buffer_printf(&text, "\\fB-%c\\fR, ", entry->spec->letter);
	buffer_printf(&text, "\\fB--%s\\fR", entry->name);
	if (entry->spec->type != OPTION_FLAG) {
		buffer_add_text(&text, " \\fI");
		option_add_placeholder(entry->spec, &text);
		buffer_add_text(&text, "\\fR");
	}
	buffer_printf(&text, "\n%s\n", entry->spec->help);
	if (entry->spec->type != OPTION_FLAG &&
	    (entry->spec->initial != NULL || entry->spec->max > 0) &&
	    entry->spec !=
	            &general_options[OPT_SCENES]) { /* whose default is too long for a line */
		buffer_add_text(&text, "(");
		help_add_limits(entry->spec, &text);
		buffer_add_text(&text, ")\n");
	}
	print_escaped(buffer_text(&text), swaps);
	buffer_free(&text);
}

static void describe_man(const struct settings *settings)
{
	for (const struct setting *entry = settings->entries;
	     entry < settings->entries + settings->count; entry++) {
		if (entry->effect != NULL && entry->effect != entry[-1].effect)
			printf(".SS \"Options of %s\"\n", entry->effect->name);
		man_option(entry);
	}
	puts(".SS Themes");
	for (size_t i = 0; i < THEME_COUNT; i++)
		printf(".TP\n.B %s\n%s\n", theme_names[i], theme_summary((int)i));
	puts(".SS \"Colour names\"");
	for (const struct colour_name *known = colour_names; known->name != NULL; known++)
		printf("%s%s\n", known->name, known[1].name != NULL ? "," : ".");
}

static void describe_bash(const struct settings *settings)
{
	print_effects("\tlocal effects='", "'");
	fputs("\tlocal options='", stdout);
	for (size_t i = 0; i < settings->count; i++)
		printf("%s--%s", i % 4 == 0 ? "\n\t\t" : " ", settings->entries[i].name);
	puts("'\n\tcase $previous in");
	for (const struct setting *entry = settings->entries;
	     entry < settings->entries + settings->count; entry++) {
		if (entry->spec->type == OPTION_FLAG)
			continue;
		printf("\t--%s", entry->name);
		if (entry->spec->letter != '\0')
			printf(" | -%c", entry->spec->letter);
		if (entry->spec->type == OPTION_FILE || entry == &settings->entries[OPT_SCENES]) {
			printf(") kind=%s ;;\n",
			       entry->spec->type == OPTION_FILE ? "file" : "scenes");
			continue;
		}
		fputs(") kind=value words='", stdout);
		print_values(entry->spec);
		puts("' ;;");
	}
	puts("\tesac");
}

static void describe_zsh(const struct settings *settings)
{
	print_effects("local -a effects=(", ")");
	puts("local -a specs=(");
	for (const struct setting *entry = settings->entries;
	     entry < settings->entries + settings->count; entry++) {
		const struct option_spec *spec = entry->spec;
		const char *equals = spec->type == OPTION_FLAG ? "" : "=";

		if (spec->letter != '\0')
			printf("\t{-%c,--%s%s}'[", spec->letter, entry->name, equals);
		else
			printf("\t--%s%s'[", entry->name, equals);
		print_escaped(spec->help, WORDS("'", "'\\''", ":", "\\:"));
		if (spec->type == OPTION_FLAG) {
			puts("]'");
		} else if (spec->type == OPTION_FILE || entry == &settings->entries[OPT_SCENES]) {
			puts(spec->type == OPTION_FILE ? "]:file:_files'" : "]:scenes:->scenes'");
		} else {
			fputs("]:value:(", stdout);
			print_values(spec);
			puts(")'");
		}
	}
	puts(")");
}

static void describe_fish(const struct settings *settings)
{
	print_effects("set -g __motes_effects ", "");
	for (const struct setting *entry = settings->entries;
	     entry < settings->entries + settings->count; entry++) {
		const struct option_spec *spec = entry->spec;

		printf("complete -c motes -l %s", entry->name);
		if (spec->letter != '\0')
			printf(" -s %c", spec->letter);
		if (spec->type == OPTION_FILE || entry == &settings->entries[OPT_SCENES]) {
			fputs(spec->type == OPTION_FILE ? " -r" : " -x -a '(__motes_scenes)'",
			      stdout);
		} else if (spec->type != OPTION_FLAG) {
			fputs(" -x -a '", stdout);
			print_values(spec);
			putchar('\'');
		}
		fputs(" -d '", stdout);
		print_escaped(spec->help, WORDS("'", "\\'"));
		puts("'");
	}
}

static void copy_around(void (*describe)(const struct settings *settings))
{
	struct settings *settings = settings_create();
	bool inside = false;
	char line[4096];

	while (fgets(line, sizeof line, stdin) != NULL) {
		inside = inside && strstr(line, END_MARK) == NULL;
		if (!inside)
			fputs(line, stdout);
		if (strstr(line, BEGIN_MARK) != NULL) {
			describe(settings);
			inside = true;
		}
	}
	settings_destroy(settings);
}

int main(int argc, char **argv)
{
	static const struct {
		const char *name;
		void (*describe)(const struct settings *settings);
	} kinds[] = {{"man", describe_man},
	             {"bash", describe_bash},
	             {"zsh", describe_zsh},
	             {"fish", describe_fish}};

	for (size_t i = 0; argc == 2 && i < COUNT_OF(kinds); i++) {
		if (strcmp(argv[1], kinds[i].name) == 0) {
			copy_around(kinds[i].describe);
			return fflush(stdout) == 0 ? STATUS_DONE : STATUS_ERROR;
		}
	}
	error_fatal("usage: describe man|bash|zsh|fish <OLD >NEW");
}
