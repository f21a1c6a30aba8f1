/* Finds how much of a flood of lines a screen can pass over, as it would only scroll away. */
#ifndef MOTES_TEXT_SKIM_H
#define MOTES_TEXT_SKIM_H

#include <stdbool.h>
#include <stdint.h>

enum { SKIM_SPAN = 256 * 1024 }; /* worth looking over at a time */

struct skimmed {
	const uint8_t *resume; /* where it started, if nothing can be passed over */
	uint64_t pen;          /* there */
	bool has_bell;
};

/* The pen after some bytes, which at least three more must follow. */
uint64_t skim_pen(const uint8_t *start, const uint8_t *end, uint64_t pen);

/* `start` must be between sequences. */
struct skimmed skim(const uint8_t *start, const uint8_t *end, int rows, uint64_t pen);

#endif
