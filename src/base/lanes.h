/*
 * Four floats at a time, in the compiler's vector type. Each lane is plain IEEE arithmetic, and
 * sums across lanes have a fixed order, so every machine gets the same bits.
 */
#ifndef MOTES_BASE_LANES_H
#define MOTES_BASE_LANES_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { LANES = 4 };

/* For a function whose loops can use vectors only once its caller's count is known. */
#define ALWAYS_INLINE __attribute__((always_inline))

typedef float floats __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t ints __attribute__((vector_size(LANES * sizeof(int32_t))));

static inline floats floats_all(float value)
{
	return (floats){value, value, value, value};
}

static inline floats floats_load(const float *from)
{
	floats loaded;

	memcpy(&loaded, from, sizeof loaded);
	return loaded;
}

static inline void floats_store(float *to, floats value)
{
	memcpy(to, &value, sizeof value);
}

/*
 * Where one side is a constant, gcc 12 makes four instructions of these loops, and not x86's one.
 */
static inline floats floats_min(floats a, floats b)
{
#ifdef __SSE__
	return __builtin_ia32_minps(a, b);
#else
	for (int lane = 0; lane < LANES; lane++)
		a[lane] = a[lane] < b[lane] ? a[lane] : b[lane];
	return a;
#endif
}

static inline floats floats_max(floats a, floats b)
{
#ifdef __SSE__
	return __builtin_ia32_maxps(a, b);
#else
	for (int lane = 0; lane < LANES; lane++)
		a[lane] = a[lane] > b[lane] ? a[lane] : b[lane];
	return a;
#endif
}

static inline floats floats_root(floats a)
{
	for (int lane = 0; lane < LANES; lane++)
		a[lane] = sqrtf(a[lane]);
	return a;
}

static inline floats floats_clamp(floats a, float low, float high)
{
	return floats_min(floats_max(a, floats_all(low)), floats_all(high));
}

static inline floats floats_between(floats from, floats to, float part)
{
	return from + (to - from) * part;
}

static inline floats floats_swap_halves(floats a)
{
	return (floats){a[2], a[3], a[0], a[1]};
}

static inline float floats_sum(floats a)
{
	a += floats_swap_halves(a);
	return a[0] + a[1];
}

static inline float floats_greatest(floats a)
{
	a = floats_max(a, floats_swap_halves(a));
	return a[0] > a[1] ? a[0] : a[1];
}

static inline float floats_least(floats a)
{
	a = floats_min(a, floats_swap_halves(a));
	return a[0] < a[1] ? a[0] : a[1];
}

/*
 * Whether two runs of whole vectors are the same to the last bit. It is quicker than a call to
 * memcmp.
 */
static inline bool lanes_equal(const void *a, const void *b, size_t bytes)
{
	ints differences = {0};
	uint64_t halves[2];

#pragma GCC unroll 4
	for (size_t at = 0; at < bytes; at += sizeof differences) {
		ints pair[2];

		memcpy(&pair[0], (const char *)a + at, sizeof *pair);
		memcpy(&pair[1], (const char *)b + at, sizeof *pair);
		differences |= pair[0] ^ pair[1];
	}
	memcpy(halves, &differences, sizeof halves);
	return (halves[0] | halves[1]) == 0;
}

/* Rounds towards zero. */
static inline ints floats_whole(floats a)
{
	return __builtin_convertvector(a, ints);
}

static inline floats floats_of_ints(ints a)
{
	return __builtin_convertvector(a, floats);
}

#endif
