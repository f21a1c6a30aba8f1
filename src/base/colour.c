#include "base/colour.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/suggest.h"

const struct colour_name colour_names[] = {{"amber", 0xffbf00},  {"black", 0x000000},
                                           {"blue", 0x005fff},   {"brown", 0x875f00},
                                           {"coral", 0xff875f},  {"crimson", 0xd7005f},
                                           {"cyan", 0x00ffff},   {"gold", 0xffd700},
                                           {"gray", 0x949494},   {"green", 0x00d700},
                                           {"grey", 0x949494},   {"indigo", 0x5f00d7},
                                           {"lime", 0x87ff00},   {"magenta", 0xff00ff},
                                           {"navy", 0x000087},   {"olive", 0x878700},
                                           {"orange", 0xff8700}, {"pink", 0xffafd7},
                                           {"purple", 0xaf00ff}, {"red", 0xff0000},
                                           {"silver", 0xc6c6c6}, {"teal", 0x00afaf},
                                           {"violet", 0xaf87ff}, {"white", 0xffffff},
                                           {"yellow", 0xffff00}, {NULL, 0}};

rgb colour_of_palette(int number)
{
	static const rgb basic[] = {0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd,
	                            0x00cdcd, 0xe5e5e5, 0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00,
	                            0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff};
	static const int levels[] = {0, 95, 135, 175, 215, 255};

	if (number < 16)
		return basic[number];
	if (number >= 232)
		return (rgb)(8 + 10 * (number - 232)) * 0x010101;
	number -= 16;
	return rgb_make(levels[number / 36], levels[number / 6 % 6], levels[number % 6]);
}

rgb rgb_deepen(rgb colour, int depth)
{
	int channels[] = {rgb_red(colour), rgb_green(colour), rgb_blue(colour)};
	int top = max_int(max_int(channels[0], channels[1]), max_int(channels[2], 1));

	for (size_t i = 0; i < COUNT_OF(channels); i++)
		for (int share = channels[i], n = 0; n < depth; n++)
			channels[i] = channels[i] * share / top;
	return rgb_make(channels[0], channels[1], channels[2]);
}

/* The sRGB curve. Its power of 2.4 is ours, so that every machine gets the same colours. */
double channel_light(int channel)
{
	double base = (channel / 255.0 + 0.055) / 1.055;
	double square = base * base;
	double root = sqrt(base);

	if (channel <= 10)
		return channel / 255.0 / 12.92;
	for (int i = 0; i < 6; i++) /* Newton's way to the fifth root of the square */
		root = (4 * root + square / (root * root * root * root)) / 5;
	return square * root;
}

int channel_of_light(double light)
{
	int channel = 0;

	for (int bit = 128; bit > 0; bit /= 2)
		if (channel_light(channel + bit - 1) + channel_light(channel + bit) <= 2 * light)
			channel += bit;
	return channel;
}

static bool parse_hex(const char *text, rgb *colour, struct error *error)
{
	size_t digits = strspn(text + 1, "0123456789abcdefABCDEF");

	if (text[1 + digits] != '\0' || (digits != 3 && digits != 6))
		return error_set(error, "'%.40s' is not #rrggbb or #rgb", text);
	rgb value = (rgb)strtoul(text + 1, NULL, 16);

	if (digits == 3)
		value = ((value & 0xf00) << 8 | (value & 0xf0) << 4 | (value & 0xf)) * 0x11;
	*colour = value;
	return true;
}

bool colour_parse(const char *text, rgb *colour, struct error *error)
{
	struct suggestion suggestion = suggest_for(text);

	if (text[0] == '#')
		return parse_hex(text, colour, error);
	if (text[0] != '\0' && text[strspn(text, "0123456789")] == '\0') {
		long number = strtol(text, NULL, 10);

		if (number > 255)
			return error_set(
				error, "%.40s is out of range: palette numbers are 0 to 255", text);
		*colour = number < BASIC_COLOURS ? RGB_BASIC | (rgb)number
		                                 : colour_of_palette((int)number);
		return true;
	}
	for (const struct colour_name *known = colour_names; known->name != NULL; known++) {
		if (strcasecmp(text, known->name) == 0) {
			*colour = known->colour;
			return true;
		}
		suggest_consider(&suggestion, known->name);
	}
	return suggest_error(&suggestion, "colour", "use #rrggbb, #rgb, 0 to 255 or a name", error);
}
