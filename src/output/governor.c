#include "output/governor.h"

#include "base/maths.h"
#include "fit/style.h"

#define MOST_STRAIN 0.12
#define ROOMY 0.7 /* a load at which the next finer level is likely to fit */
#define PATIENCE 1.0
#define TRIAL_TIME 3.0

enum { MOST_FAILURES = 4 };

/*
 * A faster link goes partly on smoothness and partly on detail: 15 pictures at 16 kB/s, 33 at 80.
 */
double governor_allowance(double rate, double fps)
{
	return rate / lesser(clamp(sqrt(rate / 72), 8, 33), fps);
}

/* Each try that fails doubles the wait for the next, so the picture does not pump. */
void governor_note(struct governor *governor, double load, double seconds)
{
	governor->strain = greater(governor->strain + (lesser(load, 4) - 1) * seconds, 0);
	governor->ease = load < ROOMY ? governor->ease + seconds * lesser(ROOMY / load, 8)
	                              : greater(governor->ease - 2 * seconds, 0);
	if (governor->trial_left > 0 && (governor->trial_left -= seconds) <= 0)
		governor->failures = 0;
	if (governor->strain > MOST_STRAIN) {
		*governor = (struct governor){
			.coarseness = min_int(governor->coarseness + 1 + (load > 3), COARSEST),
			.failures = min_int(governor->failures + (governor->trial_left > 0),
		                            MOST_FAILURES)};
	} else if (governor->coarseness > 0 &&
	           governor->ease > PATIENCE * (1 << governor->failures)) {
		*governor = (struct governor){
			.coarseness = max_int(governor->coarseness - 1 - (load < ROOMY / 4), 0),
			.failures = governor->failures,
			.trial_left = TRIAL_TIME};
	}
}
