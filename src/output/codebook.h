/*
 * The colours and pens of one picture. The encoder pays for each pen once, so cells that can share
 * one are cheap. In 24 bits, colours that are near each other share an entry, whose final value is
 * the mean of all that use it.
 */
#ifndef MOTES_OUTPUT_CODEBOOK_H
#define MOTES_OUTPUT_CODEBOOK_H

#include "fit/look.h"

enum { CODEBOOK_HASH_BITS = 12, FREE_COLOUR = 2 * PEN_RGB };

/* Colours here are as look_perceive gives them. */
struct code {
	floats value;
	floats sum; /* of the colours that it stands for, each times its weight */
	float weight;
	int number; /* for a pen; or FREE_COLOUR until the picture is finished */
	uint32_t key;
	int pens;       /* that have it as their ink */
	bool is_ground; /* of some pen */
};

/* All zeros is ready to begin. */
struct codebook {
	const struct look *look;
	float lambda;
	float density; /* entries to a unit of colour */
	struct code *codes;
	size_t count, capacity;
	/* Both forget one of two entries that collide, which costs only a few bytes. */
	uint32_t by_key[1 << CODEBOOK_HASH_BITS]; /* 1 + an index */
	uint32_t pens[1 << CODEBOOK_HASH_BITS];
};

/* Empties it. Free colours share an entry if they lie in one cube, which grows with lambda. */
void codebook_begin(struct codebook *book, const struct look *look, float lambda);
void codebook_free(struct codebook *book);

/*
 * Gives each free colour its number: one of the palette's, which is shorter, if that is near
 * enough.
 */
void codebook_finish(struct codebook *book);

/* Makes an entry, and returns its index. */
uint32_t codebook_add(struct codebook *book, uint32_t key, int number, floats value);

static inline uint32_t codebook_slot(uint32_t key)
{
	return key * 0x9e3779b1U >> (32 - CODEBOOK_HASH_BITS);
}

/* The entry for a colour number, which never changes its value. */
static inline uint32_t codebook_fixed(struct codebook *book, int number)
{
	uint32_t key = (uint32_t)(number - OWN_FOREGROUND);
	uint32_t known = book->by_key[codebook_slot(key)];

	if (known != 0 && book->codes[known - 1].key == key)
		return known - 1;
	return codebook_add(book, key, number, look_perceive_number(book->look, number));
}

/* The same, but a 24-bit colour gets a free entry near `value`. `care` is 1 for a fill, or less. */
static inline uint32_t codebook_near(struct codebook *book, int number, floats value, float care)
{
	if (number < PEN_RGB)
		return codebook_fixed(book, number);
	/* Perceived colours may be negative, so the cubes are counted from well below 0. */
	ints cube = floats_whole(value * (book->density * care) + 256.5F);
	uint32_t key = 1U << 31 | (uint32_t)(care < 1) << 30 |
	               (uint32_t)(cube[RED] << 20 | cube[GREEN] << 10 | cube[BLUE]);
	uint32_t known = book->by_key[codebook_slot(key)];

	if (known == 0 || book->codes[known - 1].key != key)
		return codebook_add(book, key, FREE_COLOUR, value);
	if (book->codes[known - 1].weight == 0)
		book->codes[known - 1].value = value;
	return known - 1;
}

/* Notes that an entry is used for a colour, which draws it nearer if it is free. */
static inline void codebook_use(struct codebook *book, uint32_t index, floats colour, float weight)
{
	struct code *code = &book->codes[index];

	code->sum += colour * weight;
	code->weight += weight;
	if (code->number == FREE_COLOUR)
		code->value = code->sum * (1 / code->weight);
}

static inline uint32_t codebook_pen(uint32_t ink, uint32_t ground)
{
	return (ink << 16 ^ ground) + 1;
}

static inline bool codebook_has_pen(const struct codebook *book, uint32_t ink, uint32_t ground)
{
	return book->pens[codebook_slot(codebook_pen(ink, ground))] == codebook_pen(ink, ground);
}

static inline void codebook_add_pen(struct codebook *book, uint32_t ink, uint32_t ground)
{
	book->pens[codebook_slot(codebook_pen(ink, ground))] = codebook_pen(ink, ground);
}

#endif
