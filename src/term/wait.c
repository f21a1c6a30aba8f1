#include "term/wait.h"

#include "base/clock.h"
#include "base/maths.h"

void wait_for(struct pollfd *watched, size_t count, double deadline)
{
	double seconds = clamp(deadline - clock_now(), 0, 86400);

#ifdef HAVE_PPOLL
	struct timespec timeout = {.tv_sec = (time_t)seconds};

	timeout.tv_nsec = (long)((seconds - (double)timeout.tv_sec) * 1e9);
	ppoll(watched, (nfds_t)count, deadline == INFINITY ? NULL : &timeout, NULL);
#else /* macOS */
	poll(watched, (nfds_t)count, deadline == INFINITY ? -1 : ceil_int(seconds * 1000));
#endif
}
