#include "output/pictures/boxes.h"

enum {
	FIRST_BOX = 0x2500,
	FIRST_DASHED = 0x2504, /* four in three parts, and four in four */
	LAST_DASHED = 0x250b,
	FIRST_HALVED = 0x254c, /* dashed in two parts */
	LAST_HALVED = 0x254f,
	FIRST_ARC = 0x256d,
	RISING = 0x2571,
	FALLING = 0x2572,
	CROSS = 0x2573,
	LAST_BOX = 0x257f,
	FIRST_POWERLINE = 0xe0b0,
	LAST_POWERLINE = 0xe0bf,
};

enum { NONE = '.', LIGHT = 'l', HEAVY = 'h', DOUBLE = 'd' };

/* The arms of each: left, right, up and down. */
/* clang-format off */
static const char arms[][5] = {
	"ll..", "hh..", "..ll", "..hh", "ll..", "hh..", "..ll", "..hh", /* ─━│┃┄┅┆┇ */
	"ll..", "hh..", "..ll", "..hh", ".l.l", ".h.l", ".l.h", ".h.h", /* ┈┉┊┋┌┍┎┏ */
	"l..l", "h..l", "l..h", "h..h", ".ll.", ".hl.", ".lh.", ".hh.", /* ┐┑┒┓└┕┖┗ */
	"l.l.", "h.l.", "l.h.", "h.h.", ".lll", ".hll", ".lhl", ".llh", /* ┘┙┚┛├┝┞┟ */
	".lhh", ".hhl", ".hlh", ".hhh", "l.ll", "h.ll", "l.hl", "l.lh", /* ┠┡┢┣┤┥┦┧ */
	"l.hh", "h.hl", "h.lh", "h.hh", "ll.l", "hl.l", "lh.l", "hh.l", /* ┨┩┪┫┬┭┮┯ */
	"ll.h", "hl.h", "lh.h", "hh.h", "lll.", "hll.", "lhl.", "hhl.", /* ┰┱┲┳┴┵┶┷ */
	"llh.", "hlh.", "lhh.", "hhh.", "llll", "hlll", "lhll", "hhll", /* ┸┹┺┻┼┽┾┿ */
	"llhl", "lllh", "llhh", "hlhl", "lhhl", "hllh", "lhlh", "hhhl", /* ╀╁╂╃╄╅╆╇ */
	"hhlh", "hlhh", "lhhh", "hhhh", "ll..", "hh..", "..ll", "..hh", /* ╈╉╊╋╌╍╎╏ */
	"dd..", "..dd", ".d.l", ".l.d", ".d.d", "d..l", "l..d", "d..d", /* ═║╒╓╔╕╖╗ */
	".dl.", ".ld.", ".dd.", "d.l.", "l.d.", "d.d.", ".dll", ".ldd", /* ╘╙╚╛╜╝╞╟ */
	".ddd", "d.ll", "l.dd", "d.dd", "dd.l", "ll.d", "dd.d", "ddl.", /* ╠╡╢╣╤╥╦╧ */
	"lld.", "ddd.", "ddll", "lldd", "dddd", ".l.l", "l..l", "l.l.", /* ╨╩╪╫╬╭╮╯ */
	".ll.", "....", "....", "....", "l...", "..l.", ".l..", "...l", /* ╰╱╲╳╴╵╶╷ */
	"h...", "..h.", ".h..", "...h", "lh..", "..lh", "hl..", "..hl", /* ╸╹╺╻╼╽╾╿ */
};
/* clang-format on */

/* One direction through a cell: a point's place along it, and the arms that go each way. */
struct axis {
	double at;
	int size;
	char before, after;
};

/* Along an axis, from `start` up to `end`. */
struct band {
	int start, end;
};

static int light_width(const struct stamp *cell)
{
	return max_int((cell->width + 4) / 9, 1);
}

/* Where a line of this kind crosses the axis. All kinds share their middle, so that they line up.
 */
static struct band band_of(struct axis axis, char kind, int light)
{
	int start = (axis.size - light) / 2;
	int more = kind == DOUBLE ? light : kind == HEAVY ? (light + 1) / 2 : 0;

	return (struct band){start - more, start + light + more};
}

static bool is_within(struct axis axis, struct band band)
{
	return axis.at >= band.start && axis.at < band.end;
}

static bool has_kind(struct axis axis, char kind)
{
	return axis.before == kind || axis.after == kind;
}

static char widest_of(struct axis axis)
{
	return (char)(has_kind(axis, DOUBLE) ? DOUBLE : has_kind(axis, HEAVY) ? HEAVY : LIGHT);
}

/* Whether an arm of this kind has reached the point. It goes from the edge to the far side of
 * `stop`. */
static bool reaches(struct axis along, char kind, struct band stop)
{
	return (along.before == kind && along.at < stop.end) ||
	       (along.after == kind && along.at >= stop.start);
}

static bool covers_with(struct axis along, struct axis across, char kind, int light)
{
	struct band stop = band_of(along, widest_of(across), light);
	bool ends_on_double = across.before == DOUBLE && across.after == DOUBLE &&
	                      has_kind(along, NONE) && kind != DOUBLE;

	/* Then it stops at the nearer of the two lines. */
	if (ends_on_double)
		stop = (struct band){stop.end - light, stop.start + light};
	return is_within(across, band_of(across, kind, light)) && reaches(along, kind, stop);
}

/* A double line is a wide one with a light one cut out of it. */
static bool is_in_gap(struct axis along, struct axis across, int light)
{
	return is_within(across, band_of(across, LIGHT, light)) &&
	       reaches(along, DOUBLE, band_of(along, LIGHT, light));
}

static bool either_covers(struct axis x, struct axis y, char kind, int light)
{
	return covers_with(x, y, kind, light) || covers_with(y, x, kind, light);
}

static bool is_between_dashes(uint32_t glyph, struct axis along)
{
	int parts = glyph >= FIRST_HALVED ? 2 : glyph >= FIRST_DASHED + 4 ? 4 : 3;

	return wrap(along.at * parts / along.size + 0.15, 1) < 0.3;
}

static bool lines_cover(uint32_t glyph, struct axis x, struct axis y, int light)
{
	bool is_dashed = (glyph >= FIRST_DASHED && glyph <= LAST_DASHED) ||
	                 (glyph >= FIRST_HALVED && glyph <= LAST_HALVED);

	if (is_dashed && is_between_dashes(glyph, x.before != NONE ? x : y))
		return false;
	return either_covers(x, y, LIGHT, light) || either_covers(x, y, HEAVY, light) ||
	       (either_covers(x, y, DOUBLE, light) && !is_in_gap(x, y, light) &&
	        !is_in_gap(y, x, light));
}

/* How far the point is from the middle of a light line, towards the axis's one arm. */
static double towards_arm(struct axis axis, int light)
{
	double offset = axis.at - (band_of(axis, LIGHT, light).start + light / 2.0);

	return axis.after != NONE ? offset : -offset;
}

static bool arc_covers(struct axis x, struct axis y, int light)
{
	double radius = (x.size - light) / 2.0;
	struct vec from_centre = {lesser(towards_arm(x, light) - radius, 0),
	                          lesser(towards_arm(y, light) - radius, 0)};

	return fabs(vec_length(from_centre) - radius) < light / 2.0;
}

static bool is_on_line(struct vec at, struct vec from, struct vec to, int light)
{
	return vec_length(vec_to_segment(at, from, to)) < light * 0.55;
}

static bool diagonals_cover(uint32_t glyph, struct vec at, struct vec size, int light)
{
	return (glyph != RISING && is_on_line(at, (struct vec){0, 0}, size, light)) ||
	       (glyph != FALLING &&
	        is_on_line(at, (struct vec){0, size.y}, (struct vec){size.x, 0}, light));
}

/* They come in fours of one shape: solid, as a line, and the mirror images of those. */
static bool powerline_covers(uint32_t glyph, struct vec at, struct vec size, int light)
{
	enum { ARROW, HALF_DISC, LOWER_TRIANGLE, UPPER_TRIANGLE };
	uint32_t shape = (glyph - FIRST_POWERLINE) / 4;
	bool is_line = glyph & 1;

	if (glyph & 2)
		at.x = size.x - at.x;
	if (shape == HALF_DISC) {
		double inside = size.x - vec_length(vec_sub(at, (struct vec){0, size.y / 2}));

		return inside > 0 && (!is_line || inside < light);
	}
	/* The others are all a lower triangle, when flipped or folded. */
	if (shape == UPPER_TRIANGLE || (shape == ARROW && at.y > size.y / 2))
		at.y = size.y - at.y;
	if (shape == ARROW)
		size.y /= 2;
	return is_line ? is_on_line(at, (struct vec){0, 0}, size, light)
	               : at.x * size.y < at.y * size.x;
}

bool boxes_know(uint32_t glyph)
{
	return (glyph >= FIRST_BOX && glyph <= LAST_BOX) ||
	       (glyph >= FIRST_POWERLINE && glyph <= LAST_POWERLINE);
}

bool boxes_cover(uint32_t glyph, const struct stamp *cell, struct vec at)
{
	struct vec size = {cell->width, cell->height};
	int light = light_width(cell);

	if (glyph >= FIRST_POWERLINE)
		return powerline_covers(glyph, at, size, light);
	if (glyph >= RISING && glyph <= CROSS)
		return diagonals_cover(glyph, at, size, light);
	const char *kinds = arms[glyph - FIRST_BOX];
	struct axis x = {at.x, cell->width, kinds[0], kinds[1]};
	struct axis y = {at.y, cell->height, kinds[2], kinds[3]};

	return glyph >= FIRST_ARC && glyph < RISING ? arc_covers(x, y, light)
	                                            : lines_cover(glyph, x, y, light);
}
