#include "settings/appearance.h"

#include "fit/contrast.h"

enum { PICTURE_TEXT = 0xe5e5e5 }; /* on a dark backdrop that is no theme's */

struct style settings_style(const struct settings *settings, struct style automatic)
{
	static const int depths[] = {TRUE_COLOURS, TRUE_COLOURS, 256, 16, 0};
	const struct option_value *values = settings->values;
	int background = values[OPT_BACKGROUND].word;
	struct style style = automatic;

	if (values[OPT_GLYPHS].word != WORD_AUTO)
		style.glyphs = (enum glyph_set)(values[OPT_GLYPHS].word - WORD_FIRST);
	/* Asking for any other glyphs says that the terminal takes UTF-8. */
	style.ascii_only = style.ascii_only && style.glyphs == GLYPHS_ASCII;
	if (values[OPT_COLOR].word != WORD_AUTO)
		style.colours = depths[values[OPT_COLOR].word - WORD_FIRST];
	/* The terminal's very colour is kept, unless the user contradicts it. */
	if (background == (style_is_light(&style) ? BACKGROUND_DARK : BACKGROUND_LIGHT))
		style.backdrop = background == BACKGROUND_LIGHT ? RGB_WHITE : RGB_BLACK;
	return style;
}

struct style settings_take_picture_style(struct settings *settings)
{
	struct style style = settings_style(settings, HEADLESS_STYLE);
	struct colours colours = settings_colours(settings, settings_theme(settings));
	int background = settings->values[OPT_BACKGROUND].word;

	if (background == BACKGROUND_DARK || background == BACKGROUND_LIGHT)
		colours.foreground = PICTURE_TEXT;
	else
		style.backdrop = colour_as_typical(colours.backdrop);
	style.foreground = contrast_suffices(colours.foreground, style.backdrop)
	                           ? colours.foreground
	                           : contrast_utmost(style.backdrop);
	settings_unset(settings, OPT_BACKGROUND);
	return style;
}

int settings_theme(const struct settings *settings)
{
	return settings_given(settings, OPT_PALETTE) ? THEME_OF_PALETTE
	                                             : settings->values[OPT_THEME].word;
}

int settings_next_theme(const struct settings *settings, int theme)
{
	return (theme + 1) % (THEME_COUNT + settings_given(settings, OPT_PALETTE));
}

struct colours settings_colours(const struct settings *settings, int theme)
{
	const struct option_value *palette = &settings->values[OPT_PALETTE];
	const struct option_value *text = &settings->values[OPT_TEXT_COLORS];
	const struct option_value *background = &settings->values[OPT_BACKGROUND];
	struct colours colours = theme == THEME_OF_PALETTE
	                                 ? theme_of_palette(palette->colours, palette->colour_count)
	                                 : theme_colours(theme);

	if (text->colour_count > 0) {
		colours_set_gradient(&colours, text->colours, text->colour_count);
		colours.keeps_gradient = true;
	}
	if (background->colour_count > 0)
		colours.backdrop = background->colours[0];
	colours.paints_backdrop = background->colour_count > 0 ||
	                          (background->word == BACKGROUND_THEME && theme != THEME_TERMINAL);
	return colours;
}

bool settings_name_basic_colours(const struct settings *settings)
{
	for (size_t i = 0; i < settings->count; i++)
		for (size_t n = 0; n < settings->values[i].colour_count; n++)
			if (settings->values[i].colours[n] & RGB_BASIC)
				return true;
	return false;
}
