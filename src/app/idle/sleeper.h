/*
 * Decides when the effects play over a command's screen, and when they stop. It reads and writes
 * nothing of the terminal or the command itself; the relay does that.
 */
#ifndef MOTES_APP_IDLE_SLEEPER_H
#define MOTES_APP_IDLE_SLEEPER_H

#include "app/idle/activity.h"
#include "app/idle/gate.h"
#include "app/idle/guest.h"
#include "app/idle/host.h"
#include "app/idle/loan.h"

enum { MOST_HELD = 64 * 1024 };

struct sleeper {
	enum {
		AWAKE,
		ASKING,  /* the terminal where its cursor is */
		PROBING, /* whether it has an alternate screen */
		ASLEEP,
	} state;
	struct host *host;
	struct console *console; /* what the command has on its screen; NULL if it never sleeps */
	struct activity activity;
	struct gate gate;
	struct loan loan;
	struct guest guest;

	struct buffer to_terminal;
	struct buffer held;     /* the command's output, unless awake */
	struct error complaint; /* that the user has yet to see; or empty */

	bool terminal_answers, has_alternate, has_probed;
	bool shows_copy;
	bool is_refused;    /* so it is no use trying to sleep until something happens */
	double quiet_since; /* the last input or real change */
	double play_left;   /* in seconds, until there is input again */
	double ends_at;     /* of the sleep, or the wait for a reply */
	double looks_at;    /* at the screen, for a real change; INFINITY if nothing is new there */
	double looks_by;    /* at the latest, if the output goes on */
};

void sleeper_init(struct sleeper *sleeper, struct host *host, double now);

/* For a relay that follows one which failed: it gives back the screen, and never lends it. */
void sleeper_init_after_failure(struct sleeper *sleeper, struct host *host, double now);
void sleeper_free(struct sleeper *sleeper);

/* Put the command's output in this queue, and then have it watched. */
static inline struct buffer *sleeper_queue(struct sleeper *sleeper)
{
	return sleeper->state == AWAKE ? &sleeper->to_terminal : &sleeper->held;
}

void sleeper_watch(struct sleeper *sleeper, const char *output, size_t length, double now);
void sleeper_take_input(struct sleeper *sleeper, const char *input, size_t length, double now);
void sleeper_resize(struct sleeper *sleeper, double now);

/* Call when a child has changed state. */
void sleeper_check_guest(struct sleeper *sleeper, double now);

/* Call sleeper_advance after any of the above, and at this time. */
double sleeper_deadline(const struct sleeper *sleeper);
void sleeper_advance(struct sleeper *sleeper, double now);

void sleeper_wake(struct sleeper *sleeper, double now);

/* Shows any complaint now, even over a full-screen program. */
void sleeper_complain(struct sleeper *sleeper, double now);

#endif
