/* The one place where a live run sleeps. Safe in a signal handler. */
#ifndef MOTES_TERM_WAIT_H
#define MOTES_TERM_WAIT_H

#include <poll.h>
#include <stddef.h>

/* Until a descriptor is ready or the clock reaches `deadline`; INFINITY sets no timer. */
void wait_for(struct pollfd *watched, size_t count, double deadline);

#endif
