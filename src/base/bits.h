/* Sets of small numbers, as arrays of 64-bit words. */
#ifndef MOTES_BASE_BITS_H
#define MOTES_BASE_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

static inline size_t bits_words(size_t count)
{
	return (count + 63) / 64;
}

static inline bool bits_has(const uint64_t *set, size_t index)
{
	return (set[index / 64] >> (index % 64) & 1) != 0;
}

static inline void bits_add(uint64_t *set, size_t index)
{
	set[index / 64] |= UINT64_C(1) << (index % 64);
}

static inline void bits_remove(uint64_t *set, size_t index)
{
	set[index / 64] &= ~(UINT64_C(1) << (index % 64));
}

static inline void bits_clear(uint64_t *set, size_t count)
{
	memset(set, 0, bits_words(count) * sizeof *set);
}

/* The least member that is at least `from` and below `end`; or `end`. */
static inline size_t bits_next(const uint64_t *set, size_t from, size_t end)
{
	for (; from < end; from = (from / 64 + 1) * 64) {
		uint64_t rest = set[from / 64] >> (from % 64);

		if (rest != 0) {
			from += (size_t)__builtin_ctzll(rest);
			break;
		}
	}
	return from < end ? from : end;
}

/* Takes the lowest member out of a word that is not zero, and returns it. */
static inline size_t bits_take(uint64_t *word)
{
	size_t lowest = (size_t)__builtin_ctzll(*word);

	*word &= *word - 1;
	return lowest;
}

struct bits_walk {
	const uint64_t *set;
	size_t next_word, words;
	uint64_t left;
};

/* The next member, or SIZE_MAX. */
static inline size_t bits_walk_on(struct bits_walk *walk)
{
	while (walk->left == 0) {
		if (walk->next_word == walk->words)
			return SIZE_MAX;
		walk->left = walk->set[walk->next_word++];
	}
	return (walk->next_word - 1) * 64 + bits_take(&walk->left);
}

/* In rising order. The body may remove the member in hand, but must not break. */
#define BITS_FOR_EACH(member, bits, count)                                                         \
	for (struct bits_walk walk = {(bits), 0, bits_words(count), 0}; walk.set != NULL;          \
	     walk.set = NULL)                                                                      \
		for (size_t member; ((member) = bits_walk_on(&walk)) != SIZE_MAX;)

/* Not the compiler's built-in, which is a call on baseline x86-64. */
static inline int bits_count(uint32_t word)
{
	word -= word >> 1 & 0x55555555;
	word = (word & 0x33333333) + (word >> 2 & 0x33333333);
	return (int)(((word + (word >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24);
}

#endif
