#include "base/maths.h"

struct vec vec_from_angle(double angle)
{
	double quarters = floor(angle / (PI / 2) + 0.5);
	double rest = angle - quarters * (PI / 2);
	double cosine = 1;
	double sine = 1;

	/* Taylor series, innermost term first: within an eighth of a turn, 8 terms are exact. */
	for (int n = 16; n > 0; n -= 2) {
		cosine = 1 - cosine * rest * rest / (n * (n - 1));
		sine = 1 - sine * rest * rest / (n * (n + 1));
	}
	sine *= rest;

	switch ((int)(quarters - 4 * floor(quarters / 4))) {
	case 0:
		return (struct vec){cosine, sine};
	case 1:
		return (struct vec){-sine, cosine};
	case 2:
		return (struct vec){-cosine, -sine};
	default:
		return (struct vec){sine, -cosine};
	}
}
