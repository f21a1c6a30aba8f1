#include "base/random.h"

uint64_t hash_number(uint64_t number)
{
	number = (number ^ number >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
	number = (number ^ number >> 27) * UINT64_C(0x94d049bb133111eb);
	return number ^ number >> 31;
}

uint64_t hash_text(const char *text)
{
	uint64_t hash = 1;

	for (; *text != '\0'; text++)
		hash = hash_number(hash + (unsigned char)*text);
	return hash;
}

struct random random_stream(uint64_t seed, const char *name)
{
	return (struct random){hash_number(hash_number(seed) + hash_text(name))};
}

uint64_t random_next(struct random *random)
{
	random->state += UINT64_C(0x9e3779b97f4a7c15);
	return hash_number(random->state);
}

double random_unit(struct random *random)
{
	return (double)(random_next(random) >> 11) * 0x1p-53;
}

double random_between(struct random *random, double low, double high)
{
	return low + (high - low) * random_unit(random);
}

size_t random_below(struct random *random, size_t limit)
{
	return (size_t)(random_unit(random) * (double)limit);
}

struct vec random_direction(struct random *random)
{
	return vec_from_angle(2 * PI * random_unit(random));
}

struct vec random_place(struct random *random, double width, double height)
{
	double x = width * random_unit(random);

	return (struct vec){x, height * random_unit(random)};
}
