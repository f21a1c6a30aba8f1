#include "gfx/look_mono.h"

/* How much ink stands for a colour. Most colours are mid-tones, so those are spread out. */
static int shade_of(const struct look *look, rgb colour)
{
	static const uint8_t curve[] = {0,   0,   0,   8,   50,  70,  95,  110, 150,
	                                215, 255, 255, 255, 255, 255, 255, 255};
	int luma = rgb_luma(colour);
	int shade = curve[luma / 16] + (curve[luma / 16 + 1] - curve[luma / 16]) * (luma % 16) / 16;

	return look->style.light ? 255 - shade * 7 / 8 : shade;
}

/* The dots that have an empty neighbour within the cell. */
static unsigned outline_of(unsigned dots)
{
	unsigned empty = ~dots & ALL_DOTS;

	return dots & (empty << 2 | empty >> 2 | (empty & 0x55) << 1 | (empty & 0xaa) >> 1);
}

static uint32_t solid_glyph(const struct look *look, const struct patch *patch, int col, int row)
{
	bool filled = patch->wash_kind == WASH_SOLID;
	int ground = filled ? shade_of(look, patch->wash) : 0;
	int ink = patch->ink_kind == INK_SOLID ? shade_of(look, patch->ink) : OPAQUE;

	if (look->style.glyphs == GLYPHS_BRAILLE) {
		unsigned dots = (dots_for_tone(ground) & ~(unsigned)patch->dots) |
		                (dots_for_tone(ink) & patch->dots);

		return look->shapes[filled ? dots : dots | outline_of(patch->dots)];
	}
	if (filled ? patch->ink_kind > INK_VEILED && patch->ink_kind < INK_SOLID
	           : bits_in_byte(patch->dots) < 4)
		return look->shapes[patch->dots];
	return glyph_for_shade(look->style.glyphs, filled ? ground : max_int(ink, 40), col, row);
}

static uint32_t veil_glyph(const struct look *look, const struct patch *patch, int col, int row)
{
	/* In thirds of hiding, so that a thickening veil does not change on every tick. */
	int opacity = paint_opacity(patch->wash) / (VEIL_HIDES / 3) * (VEIL_HIDES / 3);

	if (opacity == 0)
		return ' ';
	if (look->style.glyphs != GLYPHS_BRAILLE)
		return glyph_for_shade(look->style.glyphs,
		                       opacity * (4 + bits_in_byte(patch->dots)) / 12, col, row);
	unsigned dots = dots_for_shade(opacity / 6, col, row) | patch->dots;

	/* An empty cell would read as a hole in the veil. */
	if (dots == 0 && opacity >= VEIL_HIDES)
		dots = dot_bit(col + row, col);
	return look->shapes[dots];
}

uint32_t look_mono_glyph(const struct look *look, const struct patch *patch, int col, int row)
{
	if (patch->wash_kind == WASH_SOLID || patch->ink_kind == INK_SOLID)
		return solid_glyph(look, patch, col, row);
	if (patch->ink_kind == INK_GLASS && patch->dots == ALL_DOTS &&
	    look->style.glyphs != GLYPHS_BRAILLE)
		return glyph_for_shade(look->style.glyphs,
		                       min_int(paint_opacity(patch->ink) + 64, OPAQUE), col, row);
	if (patch->ink_kind > INK_VEILED)
		return look->shapes[patch->dots];
	if (patch->wash_kind == WASH_VEIL)
		return veil_glyph(look, patch, col, row);
	return glyph_for_shade(look->style.glyphs, paint_opacity(patch->wash), col, row);
}
