/* Plays a script tick by tick, turning each glide into a move for every tick of it. */
#ifndef MOTES_SCRIPT_PLAYER_H
#define MOTES_SCRIPT_PLAYER_H

#include "base/maths.h"
#include "script/script.h"

struct player {
	const struct script *script;
	size_t next;
	const struct cue *glide; /* NULL when none is under way */
	struct vec glide_from;   /* in cells */
	int64_t glide_start, glide_tick;
};

/* Gives the next event due at `tick`, or returns false. `pointer` is where it is, in cells. */
bool player_next(struct player *player, int64_t tick, struct vec pointer, struct event *event);

/* The first tick after `tick` with an event; INT64_MAX if there is none. */
int64_t player_due(const struct player *player, int64_t tick);

#endif
