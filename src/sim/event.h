/* Input, whether from a terminal, a script or the autopilot. */
#ifndef MOTES_SIM_EVENT_H
#define MOTES_SIM_EVENT_H

#include "base/moment.h"
#include "sim/keys.h"

enum event_type {
	EVENT_PRESS,
	EVENT_MOVE,
	EVENT_RELEASE,
	EVENT_BURST,
	EVENT_WHEEL,
	EVENT_RESIZE,
	EVENT_KEY,
	EVENT_TIME, /* sets the clock */
	EVENT_QUIT
};

struct event {
	enum event_type type;
	enum key key;
	union {
		/* Where to press, move or burst, not always a whole cell; or the new size. */
		struct {
			double col, row;
		};
		struct moment moment;
	};
	int steps; /* of the wheel; positive is more */
};

static inline bool event_is_pointer(const struct event *event)
{
	return event->type == EVENT_PRESS || event->type == EVENT_MOVE ||
	       event->type == EVENT_RELEASE || event->type == EVENT_BURST;
}

#endif
