#include "base/wait.h"

#include <stdbool.h>
#include <sys/select.h>

#include "base/clock.h"
#include "base/maths.h"

#ifdef HAVE_PPOLL

static int wait_at_most(struct pollfd *watched, size_t count, const struct timespec *timeout)
{
	return ppoll(watched, (nfds_t)count, timeout, NULL);
}

#else

static bool can_select(const struct pollfd *watch, short event)
{
	return watch->fd >= 0 && watch->fd < FD_SETSIZE && (watch->events & event);
}

/* For macOS, whose poll cannot watch /dev/tty: it gives POLLNVAL, as if the terminal had gone. */
static int wait_at_most(struct pollfd *watched, size_t count, const struct timespec *timeout)
{
	fd_set reads;
	fd_set writes;
	int end = 0;

	FD_ZERO(&reads);
	FD_ZERO(&writes);
	for (size_t i = 0; i < count; i++) {
		if (can_select(&watched[i], POLLIN))
			FD_SET(watched[i].fd, &reads);
		if (can_select(&watched[i], POLLOUT))
			FD_SET(watched[i].fd, &writes);
		end = clamp_int(watched[i].fd + 1, end, FD_SETSIZE);
	}
	int ready = pselect(end, &reads, &writes, NULL, timeout, NULL);

	for (size_t i = 0; i < count; i++) {
		struct pollfd *watch = &watched[i];

		watch->revents = 0;
		if (ready > 0 && can_select(watch, POLLIN) && FD_ISSET(watch->fd, &reads))
			watch->revents |= POLLIN;
		if (ready > 0 && can_select(watch, POLLOUT) && FD_ISSET(watch->fd, &writes))
			watch->revents |= POLLOUT;
	}
	return ready;
}

#endif

int wait_for(struct pollfd *watched, size_t count, double deadline)
{
	double seconds = clamp(deadline - clock_now(), 0, 86400);
	struct timespec timeout = {.tv_sec = (time_t)seconds};

	timeout.tv_nsec = (long)((seconds - (double)timeout.tv_sec) * 1e9);
	return wait_at_most(watched, count, deadline == INFINITY ? NULL : &timeout);
}
