#ifndef MOTES_TESTS_UNIT_GROUPS_H
#define MOTES_TESTS_UNIT_GROUPS_H

#include "support/suite.h"

#define GROUPS(X)                                                                                  \
	X(base)                                                                                    \
	X(options)                                                                                 \
	X(reference)                                                                               \
	X(blackhole)                                                                               \
	X(balls)                                                                                   \
	X(fox)                                                                                     \
	X(frost)                                                                                   \
	X(weather)                                                                                 \
	X(effects)                                                                                 \
	X(fit)                                                                                     \
	X(colour) X(letters) X(play) X(meetings) X(text) X(script) X(engine) X(encoder) X(parser)  \
		X(pacer) X(leaving)

#define GROUP_DECLARATION(name) void add_##name##_tests(TCase *group);

GROUPS(GROUP_DECLARATION)

#endif
