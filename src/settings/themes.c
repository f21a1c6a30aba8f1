#include "settings/themes.h"

#include <string.h>

#define OWN(number) (RGB_BASIC | (number))

enum { GRADIENT_STOPS = 3 };

const char *const theme_names[THEME_COUNT + 1] = {
	"classic",    "aurora",  "ember", "matrix",  "mono",       "neon",     "ocean", "sakura",
	"catppuccin", "gruvbox", "nord",  "dracula", "tokyonight", "terminal", NULL};

/*
 * In the order of their names. The roles are heat, fur, earth, green, water, ice, mist and light.
 */
static const struct theme {
	const char *summary;
	rgb roles[ROLE_ACCENT];
	rgb accents[THEME_ACCENTS];
	rgb gradient[GRADIENT_STOPS];
	rgb backdrop, foreground;
} themes[THEME_COUNT] = {
	{"the effects' own colours",
         {0xffbf00, 0xf6851b, 0xe0b070, 0x20e060, 0x20a8f0, 0xc0e4ff, 0x999999, 0xebf5ff},
         {0x18b8ff, 0x28f088, 0xffb018, 0xff3070, 0x9c50ff, 0xff40d8},
         {0xff50a8, 0xb070ff, 0x40d0ff},
         0x000000,
         0xe5e5e5},
	{"the green and violet of a polar night",
         {0x00ffaf, 0x30d0a0, 0x87afd7, 0x87ff5f, 0x20a0b8, 0xa8e0d8, 0x5fd7af, 0xd7ffef},
         {0x00ffaf, 0x5fd7ff, 0xaf87ff, 0x87ff5f, 0xd75fff, 0x5f87ff},
         {0x60ff90, 0x20d8e0, 0xb070ff},
         0x04101c,
         0xd7ffef},
	{"sparks and hot coals",
         {0xff8a10, 0xf05018, 0xd78750, 0xff8700, 0xc04830, 0xe8b8a0, 0xff5f00, 0xffd7a0},
         {0xff3000, 0xff8700, 0xffd700, 0xd7005f, 0xffaf5f, 0xff5f5f},
         {0xff3c20, 0xff8c10, 0xffdc50},
         0x140604,
         0xffd7b0},
	{"green phosphor",
         {0x40ff30, 0x20c030, 0x50b050, 0x00ff40, 0x00a050, 0x90c090, 0x00d700, 0xb0ffb0},
         {0x00ff00, 0x00af00, 0x87ff87, 0x00d75f, 0x5fd700, 0x00ff87},
         {0x00c040, 0x40ff50, 0xb0ff90},
         0x000a02,
         0xb0ffb0},
	{"shades of grey",
         {0xeeeeee, 0xb4b4b4, 0xb0b0b0, 0xd0d0d0, 0x808080, 0xe4e4e4, 0x999999, 0xffffff},
         {0xeeeeee, 0xbcbcbc, 0x8a8a8a, 0xd0d0d0, 0xa8a8a8, 0x767676},
         {0xffffff, 0xd8d8d8, 0xa8a8a8},
         0x101010,
         0xe4e4e4},
	{"magenta and cyan signs on a wet street",
         {0xff40d7, 0xf030c8, 0xaf87ff, 0x00ffd0, 0x7050ff, 0xc8b0f0, 0xff00d7, 0xb0ffff},
         {0xff00d7, 0x00ffff, 0xffff00, 0x875fff, 0x00ff87, 0xff5f87},
         {0xff20d0, 0x9060ff, 0x10f0ff},
         0x0c0418,
         0xe8d8ff},
	{"deep and shallow blues",
         {0x30c0ff, 0x2090e8, 0xd7d7af, 0x00ffd7, 0x0087ff, 0x90c8f0, 0x0087ff, 0xd0f0ff},
         {0x005fff, 0x00afff, 0x00ffd7, 0x87d7ff, 0x5f87ff, 0x00d7ff},
         {0x3070ff, 0x10b8ff, 0x20ffd8},
         0x021224,
         0xd0f0ff},
	{"cherry blossom",
         {0xff7fbf, 0xff87af, 0xe0b0a8, 0xafd787, 0xc878b8, 0xffd0e8, 0xd787af, 0xffd7e7},
         {0xff87af, 0xffafd7, 0xff5f87, 0xd7afff, 0xafd787, 0xffd7af},
         {0xff6f9f, 0xffafd7, 0xd7afff},
         0x1c0e16,
         0xffe4ee},
	{"soft pastels, after Catppuccin Mocha",
         {0xfab387, 0xfab387, 0xf9e2af, 0xa6e3a1, 0x89b4fa, 0xb4befe, 0x9399b2, 0xcdd6f4},
         {0x89b4fa, 0xa6e3a1, 0xf9e2af, 0xf38ba8, 0xcba6f7, 0x94e2d5},
         {0xf38ba8, 0xcba6f7, 0x89b4fa},
         0x1e1e2e,
         0xcdd6f4},
	{"warm and earthy, after gruvbox",
         {0xfabd2f, 0xfe8019, 0xd5c4a1, 0xb8bb26, 0x458588, 0xa8c8bc, 0xa89984, 0xfbf1c7},
         {0x83a598, 0xb8bb26, 0xfabd2f, 0xfb4934, 0xd3869b, 0x8ec07c},
         {0xfb4934, 0xfe8019, 0xfabd2f},
         0x282828,
         0xebdbb2},
	{"arctic blues, after Nord",
         {0xebcb8b, 0xd08770, 0xebcb8b, 0xa3be8c, 0x5e81ac, 0xa8d0dc, 0x81a1c1, 0xeceff4},
         {0x88c0d0, 0xa3be8c, 0xebcb8b, 0xbf616a, 0xb48ead, 0x81a1c1},
         {0x8fbcbb, 0x88c0d0, 0x81a1c1},
         0x2e3440,
         0xd8dee9},
	{"vivid on the dark, after Dracula",
         {0xffb86c, 0xbd93f9, 0xf1fa8c, 0x50fa7b, 0x6f84d4, 0xc8e8fd, 0x8290bc, 0xf8f8f2},
         {0xbd93f9, 0x50fa7b, 0xf1fa8c, 0xff79c6, 0x8be9fd, 0xffb86c},
         {0xff79c6, 0xbd93f9, 0x8be9fd},
         0x282a36,
         0xf8f8f2},
	{"city lights, after Tokyo Night",
         {0xff9e64, 0xff9e64, 0xe0af68, 0x9ece6a, 0x5a82e0, 0xb4d8ff, 0x7a88b8, 0xc0caf5},
         {0x7aa2f7, 0x9ece6a, 0xe0af68, 0xf7768e, 0xbb9af7, 0x7dcfff},
         {0xbb9af7, 0x7aa2f7, 0x7dcfff},
         0x1a1b26,
         0xc0caf5},
	{"your terminal's own palette",
         {OWN(11), OWN(3), OWN(3), OWN(10), OWN(4), OWN(14), OWN(7), OWN(15)},
         {OWN(12), OWN(2), OWN(3), OWN(1), OWN(5), OWN(6)},
         {OWN(13), OWN(12), OWN(14)},
         0x000000,
         0xe5e5e5},
};

/* The classic theme's own gradient is the first. */
static const rgb finishes[FINISH_COUNT][GRADIENT_STOPS] = {
	[FINISH_STARLIGHT] = {0x5fe0ff, 0x7a8cff, 0xc86bff},
	[FINISH_SILVER] = {0xe8eeff, 0xc4cef0, 0xa4b0dc},
	[FINISH_AMBER] = {0xffc850, 0xff9c3c, 0xf86c40}};

const char *theme_summary(int theme)
{
	return themes[theme].summary;
}

struct colours theme_colours(int number)
{
	const struct theme *theme = &themes[number];
	struct colours colours = {.accent_count = THEME_ACCENTS,
	                          .natural = number == THEME_CLASSIC,
	                          .backdrop = theme->backdrop,
	                          .foreground = theme->foreground};

	memcpy(colours.roles, theme->roles, sizeof theme->roles);
	memcpy(colours.roles + ROLE_ACCENT, theme->accents, sizeof theme->accents);
	colours_set_gradient(&colours, theme->gradient, GRADIENT_STOPS);
	for (size_t finish = FINISH_NEON + 1; colours.natural && finish < FINISH_COUNT; finish++)
		memcpy(colours.gradients[finish], finishes[finish], sizeof *finishes);
	return colours;
}

static rgb at_full_brightness(rgb colour)
{
	return rgb_scale(colour, 256 * 255 / max_int(rgb_strongest(colour), 1));
}

/* Of the user's colours, the one most like a role of the classic theme. A dark one seldom is. */
static rgb nearest_to_role(const rgb *palette, size_t count, enum role role)
{
	rgb wanted = themes[THEME_CLASSIC].roles[role];
	rgb best = palette[0];

	for (size_t i = 1; i < count; i++)
		if (rgb_distance(colour_as_typical(palette[i]), wanted) <
		    rgb_distance(colour_as_typical(best), wanted))
			best = palette[i];
	return best;
}

struct colours theme_of_palette(const rgb *palette, size_t count)
{
	/* How far each role is then moved towards white, and the backdrop from black, of 255. */
	static const int paleness[ROLE_ACCENT] = {[ROLE_ICE] = 150, [ROLE_LIGHT] = 205};
	enum { BACKDROP_TINT = 22 };
	struct colours colours = {.accent_count = (int)count};

	for (enum role role = 0; role < ROLE_ACCENT; role++) {
		rgb colour = nearest_to_role(palette, count, role);

		colours.roles[role] =
			paleness[role] == 0
				? colour
				: rgb_blend(at_full_brightness(colour_as_typical(colour)),
		                            RGB_WHITE, paleness[role]);
	}
	memcpy(colours.roles + ROLE_ACCENT, palette, count * sizeof *palette);
	colours_set_gradient(&colours, palette, count);
	colours.backdrop =
		rgb_blend(RGB_BLACK, colour_as_typical(colours.roles[ROLE_WATER]), BACKDROP_TINT);
	colours.foreground = colours.roles[ROLE_LIGHT];
	return colours;
}
