#include "settings/help.h"

#include <string.h>

#include "effects/list.h"
#include "settings/themes.h"

enum { HELP_COLUMN = 30, LINE_WIDTH = 79 };

static const char introduction[] =
	"Examples:\n"
	"  motes                              a tour; touch the mouse or a key to play\n"
	"  git log --color | motes blackhole  hold the button to swallow your text\n"
	"  motes rain+frost notes.txt         wipe the frost off the rain and your notes\n"
	"  motes -s --clock                   a screensaver that tells the time\n"
	"  motes fire --message Hello --big   your own words; or give a picture as FILE\n"
	"  figlet Hi | motes fire --inline    a banner that stays\n"
	"  motes fox --snapshot 60            one frame as text, with no terminal\n"
	"\n"
	"Usage: motes [OPTION]... [SCENES [FILE]]   or --idle TIME [SCENES] [-- COMMAND]\n"
	"Join effects with + to stack them, and scenes with a comma. FILE - is stdin.\n";

void help_add_limits(const struct option_spec *spec, struct buffer *out)
{
	size_t start = out->length;

	option_add_range(spec, out);
	if (spec->initial != NULL && spec->type != OPTION_FLAG)
		buffer_printf(out, "%sdefault %s", out->length > start ? "; " : "", spec->initial);
}

/* Adds words from the column `indent` on, wrapping them. `column` is where the line has got to. */
static void add_wrapped(struct buffer *out, const char *text, int column, int indent)
{
	while (*text != '\0') {
		int length = (int)strcspn(text, " ");

		if (column + 1 + length > LINE_WIDTH) {
			buffer_add_text(out, "\n");
			column = 0;
		}
		int gap = max_int(indent - column, 1);

		buffer_printf(out, "%*s%.*s", gap, "", length, text);
		column += gap + length;
		text += length + (text[length] == ' ');
	}
	buffer_add_text(out, "\n");
}

static void add_option(const struct setting *entry, struct buffer *out)
{
	const struct option_spec *spec = entry->spec;
	struct buffer text = {0};
	size_t start = out->length;

	if (spec->letter != '\0')
		buffer_printf(out, "  -%c, --%s ", spec->letter, entry->name);
	else
		buffer_printf(out, "  --%s ", entry->name);
	option_add_placeholder(spec, out);
	buffer_add_text(&text, spec->help);
	/* The general help leaves these to the manual, to keep short. */
	if (spec->initial != NULL && entry->effect != NULL) {
		buffer_add_text(&text, " (");
		help_add_limits(spec, &text);
		buffer_add_text(&text, ")");
	}
	if (out->length - start >= HELP_COLUMN)
		buffer_add_text(out, " ");
	add_wrapped(out, buffer_text(&text), (int)(out->length - start), HELP_COLUMN);
	buffer_free(&text);
}

static void add_options(const struct settings *settings, const struct effect *effect,
                        struct buffer *out)
{
	for (size_t i = 0; i < settings->count; i++)
		if (settings->entries[i].effect == effect && !settings->entries[i].spec->is_rare)
			add_option(&settings->entries[i], out);
}

static void add_names(struct buffer *out, const char *label, struct buffer *names)
{
	buffer_add_text(out, label);
	add_wrapped(out, buffer_text(names), (int)strlen(label), (int)strlen(label) + 1);
	buffer_free(names);
}

static void add_general(const struct settings *settings, struct buffer *out)
{
	struct buffer names = {0};

	for (size_t i = 0; i < EFFECT_COUNT; i++)
		buffer_printf(&names, "%s ", effects[i]->name);
	buffer_add_text(out, introduction);
	add_names(out, "Effects:", &names);
	add_options(settings, NULL, out);
	for (size_t i = 0; i < GENERAL_OPTION_COUNT; i++)
		if (general_options[i].is_rare)
			buffer_printf(&names, "--%s ", general_options[i].name);
	add_names(out, "In the manual:", &names);
	buffer_add_text(
		out,
		"For an effect's options: motes rain --help. For the keys, press ? in motes.\n");
}

void help_add(const struct settings *settings, struct buffer *out)
{
	if (!settings_given(settings, OPT_SCENES)) {
		add_general(settings, out);
		return;
	}
	for (size_t i = 0; i < EFFECT_COUNT; i++) {
		if (!scene_list_uses(&settings->scenes, effects[i]))
			continue;
		buffer_printf(out, "%s: %s\n", effects[i]->name, effects[i]->summary);
		add_options(settings, effects[i], out);
		buffer_add_text(out, "\n");
	}
	buffer_add_text(
		out,
		"A cell is 8 x 16 units, and speeds are in units a tick (1/60 s).\n"
		"A COLOR is #rrggbb, #rgb, 0 to 255 or a name. For other options: motes --help.\n");
}

void help_add_list(struct buffer *out, bool fits_screen)
{
	struct buffer names = {0};

	for (size_t i = 0; i < EFFECT_COUNT; i++)
		buffer_printf(out, "effect %-10s %s\n", effects[i]->name, effects[i]->summary);
	for (size_t i = 0; i < THEME_COUNT; i++) {
		if (fits_screen)
			buffer_printf(&names, "%s ", theme_names[i]);
		else
			buffer_printf(out, "theme  %-10s %s\n", theme_names[i],
			              theme_summary((int)i));
	}
	if (fits_screen)
		add_names(out, "themes", &names);
}
