/* The colours that effects draw with: a theme's roles, and what the terminal adds to them. */
#ifndef MOTES_GFX_COLOURS_H
#define MOTES_GFX_COLOURS_H

#include "base/colour.h"
#include "gfx/cell.h"

enum { THEME_ACCENTS = 6, MAX_ACCENTS = 16 };

enum role {
	ROLE_HEAT, /* flames and stars */
	ROLE_FUR,
	ROLE_EARTH,
	ROLE_GREEN, /* growth, and phosphor */
	ROLE_WATER,
	ROLE_ICE,
	ROLE_MIST,   /* what is dull or far away */
	ROLE_LIGHT,  /* what is nearly white */
	ROLE_ACCENT, /* the first of several that tell things apart */
	ROLE_COUNT = ROLE_ACCENT + MAX_ACCENTS,
};

/* The colours that suit big letters in a scene. They differ only in the classic theme. */
enum finish { FINISH_NEON, FINISH_STARLIGHT, FINISH_SILVER, FINISH_AMBER, FINISH_COUNT };

/* It has no padding, so that memcmp can tell a change. */
struct colours {
	rgb roles[ROLE_COUNT];
	int accent_count;
	rgb gradients[FINISH_COUNT][MAX_ACCENTS]; /* for text that has no colour */
	int gradient_count;
	int keeps_gradient; /* the user chose it, so it is not changed to suit the backdrop */
	int natural;        /* things that have colours of their own keep them */
	int blooms;         /* there are enough colours to show the glow round a light */
	int is_colourless;
	int has_few; /* 16 or fewer */
	rgb basic[BASIC_COLOURS];
	rgb foreground, backdrop; /* the terminal's, unless we paint our own */
	int paints_backdrop;
};

/* Looks up a colour if it is one of RGB_BASIC. */
static inline rgb colours_resolve(const struct colours *colours, rgb colour)
{
	return colour & RGB_BASIC ? colours->basic[colour % BASIC_COLOURS] : colour;
}

/* Accents take turns, so any number from ROLE_ACCENT up is a role. */
static inline rgb colours_role(const struct colours *colours, int role)
{
	return colours->roles[role < ROLE_ACCENT
	                              ? role
	                              : ROLE_ACCENT + (role - ROLE_ACCENT) % colours->accent_count];
}

/* Makes every finish this gradient. */
void colours_set_gradient(struct colours *colours, const rgb *stops, size_t count);

static inline int pen_gradient(enum finish finish, int step)
{
	return PEN_GRADIENT + (int)finish * GRADIENT_STEPS + step;
}

/* A pen's colour as it is seen; `otherwise` if it is the terminal's own. */
rgb colours_of_pen(const struct colours *colours, int colour, rgb otherwise);

/* A palette number or 24 bits, as xterm shows it. */
static inline rgb pen_colour_rgb(int colour)
{
	return colour >= PEN_RGB ? (rgb)colour & RGB_WHITE : colour_of_palette(colour);
}

#endif
