#include "output/codebook.h"

#include <stdlib.h>

#include "base/alloc.h"

#define CUBE_SIDE 7.0F     /* for a lambda of 1 */
#define LARGEST_CUBE 48    /* any larger, and different hues would share one grey */
#define PALETTE_SAVES 7.0F /* bytes, each time that a colour is sent */

/* Some themes, such as base16, redefine the numbers below this. */
enum { FIRST_TRUSTED = 22, FIRST_CUBE = 16, FIRST_GREY = 232, GREYS = 24 };

void codebook_begin(struct codebook *book, const struct look *look, float lambda)
{
	book->look = look;
	book->lambda = lambda;
	/* The side grows as lambda to the power 3/8, which gives the fewest bytes. */
	double side = CUBE_SIDE * sqrt(lambda / sqrt(sqrt(greater(lambda, 1))));

	book->density = (float)(1 / clamp(side, 1, LARGEST_CUBE));
	book->count = 0;
	memset(book->by_key, 0, sizeof book->by_key);
	memset(book->pens, 0, sizeof book->pens);
}

void codebook_free(struct codebook *book)
{
	free(book->codes);
}

uint32_t codebook_add(struct codebook *book, uint32_t key, int number, floats value)
{
	if (book->count == book->capacity)
		book->codes =
			xgrow(book->codes, &book->capacity, book->count + 1, sizeof *book->codes);
	book->codes[book->count++] = (struct code){.value = value, .number = number, .key = key};
	book->by_key[codebook_slot(key)] = (uint32_t)book->count;
	return (uint32_t)book->count - 1;
}

static inline int cube_level(int channel)
{
	return channel < 75 ? channel >= 48 : (channel - 35) / 40;
}

static int shortest_number(const struct codebook *book, const struct code *code)
{
	rgb colour = look_colour_perceived(book->look, code->value);
	int rivals[] = {FIRST_CUBE + 36 * cube_level(rgb_red(colour)) +
	                        6 * cube_level(rgb_green(colour)) + cube_level(rgb_blue(colour)),
	                FIRST_GREY + clamp_int((rgb_luma(colour) - 3) / 10, 0, GREYS - 1)};
	float least =
		book->lambda * PALETTE_SAVES * (float)(code->pens + code->is_ground) / code->weight;
	int number = PEN_RGB | (int)colour;

	for (size_t i = 0; i < COUNT_OF(rivals); i++) {
		floats miss = look_perceive_number(book->look, rivals[i]) - code->value;

		if (rivals[i] >= FIRST_TRUSTED && floats_sum(miss * miss) < least) {
			least = floats_sum(miss * miss);
			number = rivals[i];
		}
	}
	return number;
}

void codebook_finish(struct codebook *book)
{
	for (size_t i = 0; i < book->count; i++) {
		struct code *code = &book->codes[i];

		if (code->number != FREE_COLOUR || code->weight == 0)
			continue;
		code->number = shortest_number(book, code);
		if (code->number < PEN_RGB)
			code->value = look_perceive_number(book->look, code->number);
	}
}
