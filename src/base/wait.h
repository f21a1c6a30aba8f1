/* The one place where a run sleeps. Safe in a signal handler. */
#ifndef MOTES_BASE_WAIT_H
#define MOTES_BASE_WAIT_H

#include <poll.h>
#include <stddef.h>

/*
 * Until a descriptor is ready or the clock reaches `deadline`; INFINITY sets no timer. Returns as
 * poll does. A hang-up may show only as POLLIN, with a read that then gives nothing.
 */
int wait_for(struct pollfd *watched, size_t count, double deadline);

#endif
