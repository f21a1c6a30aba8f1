/* Sets how coarse pictures are: as little as lets enough of them through the link. */
#ifndef MOTES_OUTPUT_GOVERNOR_H
#define MOTES_OUTPUT_GOVERNOR_H

#include <stdbool.h>

/* All zeros is full detail. */
struct governor {
	int coarseness;
	double strain, ease; /* how long, and how far, pictures have been too large, or small */
	int failures;        /* of tries at more detail, in a row */
	double trial_left;   /* of the latest */
};

/* How many bytes a picture may take, on a link of `rate` bytes a second. */
double governor_allowance(double rate, double fps);

/* Takes a picture's size as a part of its allowance, and the seconds since the one before. */
void governor_note(struct governor *governor, double load, double seconds);

#endif
