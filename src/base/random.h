/*
 * Seeded streams of random numbers (SplitMix64). C leaves the order of operands open, so never
 * draw twice in one expression or initialiser.
 */
#ifndef MOTES_BASE_RANDOM_H
#define MOTES_BASE_RANDOM_H

#include <stddef.h>
#include <stdint.h>

#include "base/maths.h"

struct random {
	uint64_t state;
};

/* Streams with different names are independent, so one user's draws never shift another's. */
struct random random_stream(uint64_t seed, const char *name);
uint64_t random_next(struct random *random);
double random_unit(struct random *random); /* in [0, 1) */
double random_between(struct random *random, double low, double high);
size_t random_below(struct random *random, size_t limit);
struct vec random_direction(struct random *random);
struct vec random_place(struct random *random, double width, double height);

uint64_t hash_number(uint64_t number);
uint64_t hash_text(const char *text);

#endif
