/* Small arithmetic that gives the same bits on every machine. */
#ifndef MOTES_BASE_MATHS_H
#define MOTES_BASE_MATHS_H

#include <math.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PI 3.14159265358979323846

struct vec {
	double x, y;
};

/* (cos, sin) of an angle in radians. Ours, because libm's last bit differs between machines. */
struct vec vec_from_angle(double angle);

static inline struct vec vec_add(struct vec a, struct vec b)
{
	return (struct vec){a.x + b.x, a.y + b.y};
}

static inline struct vec vec_sub(struct vec a, struct vec b)
{
	return (struct vec){a.x - b.x, a.y - b.y};
}

static inline struct vec vec_scale(struct vec a, double factor)
{
	return (struct vec){a.x * factor, a.y * factor};
}

static inline double vec_dot(struct vec a, struct vec b)
{
	return a.x * b.x + a.y * b.y;
}

static inline double vec_length(struct vec a)
{
	return sqrt(vec_dot(a, a));
}

static inline struct vec vec_between(struct vec from, struct vec to, double part)
{
	return vec_add(from, vec_scale(vec_sub(to, from), part));
}

/* Turns `a` by the angle that the unit vector `turn` stands for. */
static inline struct vec vec_rotate(struct vec a, struct vec turn)
{
	/* Two sums, not a sum and a difference: gcc 12 fuses those despite -ffp-contract=off. */
	struct vec across = {-turn.y, turn.x};

	return vec_add(vec_scale(turn, a.x), vec_scale(across, a.y));
}

static inline size_t min_size(size_t a, size_t b)
{
	return a < b ? a : b;
}

static inline int min_int(int a, int b)
{
	return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
	return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high)
{
	return min_int(max_int(value, low), high);
}

/* fmin, fmax and floor are calls into libm on baseline x86-64; these are not. */
static inline double lesser(double a, double b)
{
	return a < b ? a : b;
}

static inline double greater(double a, double b)
{
	return a > b ? a : b;
}

static inline double clamp(double value, double low, double high)
{
	return lesser(greater(value, low), high);
}

static inline double between(double from, double to, double part)
{
	return from + (to - from) * part;
}

/* The vector, shortened if it is longer than `most`. */
static inline struct vec vec_limit(struct vec a, double most)
{
	double square = vec_dot(a, a);

	return square > most * most ? vec_scale(a, most / sqrt(square)) : a;
}

static inline int floor_int(double value)
{
	int whole = (int)value;

	return whole - (value < whole);
}

static inline int ceil_int(double value)
{
	return -floor_int(-value);
}

static inline int round_int(double value)
{
	return floor_int(value + 0.5);
}

/* Brings a value into [0, period). */
static inline double wrap(double value, double period)
{
	if (value >= 0 && value < period)
		return value;
	return value - period * floor_int(value / period);
}

/* An S-curve: 0 up to 0, 1 from 1 on. */
static inline double smoothstep(double part)
{
	part = clamp(part, 0, 1);
	return part * part * (3 - 2 * part);
}

/* The shortest way from a point to the segment from-to. */
static inline struct vec vec_to_segment(struct vec point, struct vec from, struct vec to)
{
	struct vec along = vec_sub(to, from);
	double square = vec_dot(along, along);
	double part = square > 0 ? clamp(vec_dot(vec_sub(point, from), along) / square, 0, 1) : 0;

	return vec_sub(vec_between(from, to, part), point);
}

#endif
