#include "settings/themes.h"

#define OWN(number) (RGB_BASIC | (number))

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
} themes[THEME_COUNT] = {
	{"the effects' own colours",
         {0xffbf00, 0xf6851b, 0xe0b070, 0x20e060, 0x20a8f0, 0xc0e4ff, 0x999999, 0xebf5ff},
         {0x10b8ff, 0x18ff30, 0xffbc10, 0xff14b4, 0xb820ff, 0x10ffe8}},
	{"the green and violet of a polar night",
         {0x00ffaf, 0x30d0a0, 0x87afd7, 0x87ff5f, 0x20a0b8, 0xa8e0d8, 0x5fd7af, 0xd7ffef},
         {0x00ffaf, 0x5fd7ff, 0xaf87ff, 0x87ff5f, 0xd75fff, 0x5f87ff}},
	{"sparks and hot coals",
         {0xff8a10, 0xf05018, 0xd78750, 0xff8700, 0xc04830, 0xe8b8a0, 0xff5f00, 0xffd7a0},
         {0xff3000, 0xff8700, 0xffd700, 0xd7005f, 0xffaf5f, 0xff5f5f}},
	{"green phosphor",
         {0x40ff30, 0x20c030, 0x50b050, 0x00ff40, 0x00a050, 0x90c090, 0x00d700, 0xb0ffb0},
         {0x00ff00, 0x00af00, 0x87ff87, 0x00d75f, 0x5fd700, 0x00ff87}},
	{"shades of grey",
         {0xeeeeee, 0xb4b4b4, 0xb0b0b0, 0xd0d0d0, 0x808080, 0xe4e4e4, 0x999999, 0xffffff},
         {0xeeeeee, 0xbcbcbc, 0x8a8a8a, 0xd0d0d0, 0xa8a8a8, 0x767676}},
	{"magenta and cyan signs on a wet street",
         {0xff40d7, 0xf030c8, 0xaf87ff, 0x00ffd0, 0x7050ff, 0xc8b0f0, 0xff00d7, 0xb0ffff},
         {0xff00d7, 0x00ffff, 0xffff00, 0x875fff, 0x00ff87, 0xff5f87}},
	{"deep and shallow blues",
         {0x30c0ff, 0x2090e8, 0xd7d7af, 0x00ffd7, 0x0087ff, 0x90c8f0, 0x0087ff, 0xd0f0ff},
         {0x005fff, 0x00afff, 0x00ffd7, 0x87d7ff, 0x5f87ff, 0x00d7ff}},
	{"cherry blossom",
         {0xff7fbf, 0xff87af, 0xe0b0a8, 0xafd787, 0xc878b8, 0xffd0e8, 0xd787af, 0xffd7e7},
         {0xff87af, 0xffafd7, 0xff5f87, 0xd7afff, 0xafd787, 0xffd7af}},
	{"soft pastels, after Catppuccin Mocha",
         {0xfab387, 0xfab387, 0xf9e2af, 0xa6e3a1, 0x89b4fa, 0xb4befe, 0x9399b2, 0xcdd6f4},
         {0x89b4fa, 0xa6e3a1, 0xf9e2af, 0xf38ba8, 0xcba6f7, 0x94e2d5}},
	{"warm and earthy, after gruvbox",
         {0xfabd2f, 0xfe8019, 0xd5c4a1, 0xb8bb26, 0x458588, 0xa8c8bc, 0xa89984, 0xfbf1c7},
         {0x83a598, 0xb8bb26, 0xfabd2f, 0xfb4934, 0xd3869b, 0x8ec07c}},
	{"arctic blues, after Nord",
         {0xebcb8b, 0xd08770, 0xebcb8b, 0xa3be8c, 0x5e81ac, 0xa8d0dc, 0x81a1c1, 0xeceff4},
         {0x88c0d0, 0xa3be8c, 0xebcb8b, 0xbf616a, 0xb48ead, 0x81a1c1}},
	{"vivid on the dark, after Dracula",
         {0xffb86c, 0xbd93f9, 0xf1fa8c, 0x50fa7b, 0x6f84d4, 0xc8e8fd, 0x8290bc, 0xf8f8f2},
         {0xbd93f9, 0x50fa7b, 0xf1fa8c, 0xff79c6, 0x8be9fd, 0xffb86c}},
	{"city lights, after Tokyo Night",
         {0xff9e64, 0xff9e64, 0xe0af68, 0x9ece6a, 0x5a82e0, 0xb4d8ff, 0x7a88b8, 0xc0caf5},
         {0x7aa2f7, 0x9ece6a, 0xe0af68, 0xf7768e, 0xbb9af7, 0x7dcfff}},
	{"your terminal's own palette",
         {OWN(11), OWN(3), OWN(3), OWN(10), OWN(4), OWN(14), OWN(7), OWN(15)},
         {OWN(12), OWN(2), OWN(3), OWN(1), OWN(5), OWN(6)}},
};

const char *theme_summary(int theme)
{
	return themes[theme].summary;
}

struct colours theme_colours(int theme)
{
	struct colours colours = {.accent_count = THEME_ACCENTS, .natural = theme == THEME_CLASSIC};

	for (size_t role = 0; role < ROLE_ACCENT; role++)
		colours.roles[role] = themes[theme].roles[role];
	for (size_t accent = 0; accent < THEME_ACCENTS; accent++)
		colours.roles[ROLE_ACCENT + accent] = themes[theme].accents[accent];
	return colours;
}
