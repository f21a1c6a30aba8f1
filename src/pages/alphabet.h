/*
 * The built-in letters: a bold, squarish sans, given as the centre lines of its strokes. Its curves
 * begin and end level or upright, so that they can be lined up with the blocks that draw them.
 *
 * y is 0 along the strokes that stand on the baseline, 7 at the top of small letters, 10 at the top
 * of capitals, and -3 at the foot of a tail. x runs from 0 to the letter's width. A path is a list
 * of commands, each a letter and the point that it goes to:
 *
 *     M  starts a stroke there
 *     L  a straight line, whose ends are cut level or upright
 *     R  a straight line with round ends
 *     H  a quarter turn that sets out horizontally
 *     V  a quarter turn that sets out vertically
 *     O  a dot
 */
#ifndef MOTES_PAGES_ALPHABET_H
#define MOTES_PAGES_ALPHABET_H

#include <stdint.h>

enum { TAIL_LEVEL = -3, SMALL_LEVEL = 7, CAPITAL_LEVEL = 10 };

struct design {
	uint32_t code;
	double width;
	const char *path;
};

/* NULL if there is none. */
const struct design *alphabet_letter(uint32_t code);

/* For a combining mark. Its x counts from the middle of its letter, which is a small one. */
const struct design *alphabet_accent(uint32_t code);

#endif
