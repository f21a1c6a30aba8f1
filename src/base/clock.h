/* Seconds on the monotonic clock. Safe in a signal handler. */
#ifndef MOTES_BASE_CLOCK_H
#define MOTES_BASE_CLOCK_H

#include <time.h>

static inline double clock_now(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#endif
