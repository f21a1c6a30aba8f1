#include "app/live/tempo.h"

#include "base/limits.h"
#include "base/maths.h"

/* Waking later than this means that the machine slept, or that we were stopped. */
#define OVERSLEPT 0.5

static double rate_of(const struct tempo *tempo)
{
	return TICKS_PER_SECOND * tempo->speed;
}

int64_t tempo_advance(struct tempo *tempo, double now, double expected)
{
	double until = now - expected > OVERSLEPT ? greater(expected, tempo->at) : now;

	if (!tempo->paused)
		tempo->position += (until - tempo->at) * rate_of(tempo);
	tempo->at = now;
	return (int64_t)(tempo->position + 1e-6);
}

double tempo_time_of(const struct tempo *tempo, int64_t tick)
{
	return tempo->paused ? INFINITY
	                     : tempo->at + ((double)tick - tempo->position) / rate_of(tempo);
}

void tempo_change_speed(struct tempo *tempo, bool faster)
{
	static const double speeds[] = {SLOWEST_PACE, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, FASTEST_PACE};
	size_t above = 0;

	while (above + 1 < COUNT_OF(speeds) &&
	       (faster ? speeds[above] <= tempo->speed : speeds[above] < tempo->speed))
		above++;
	tempo->speed = speeds[faster || above == 0 ? above : above - 1];
}
