/* Smooth random landscapes, for what should vary gently from place to place. */
#ifndef MOTES_BASE_NOISE_H
#define MOTES_BASE_NOISE_H

#include <stdint.h>

/* From 0 to 1, with about one hill or hollow in each unit square. */
double noise_at(uint64_t seed, double x, double y);

/* From 0 to 1, and unrelated to that of any other place. */
double noise_white(uint64_t seed, int x, int y);

#endif
