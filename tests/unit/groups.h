#ifndef MOTES_TESTS_UNIT_GROUPS_H
#define MOTES_TESTS_UNIT_GROUPS_H

#include "support/suite.h"

/* clang-format off */
#define GROUPS(X) \
	X(base) X(options) X(console) X(text) X(script) X(engine) \
	X(reference) X(blackhole) X(balls) X(fox) X(frost) X(weather) \
	X(pages) X(matter) X(entrances) X(light) \
	X(effects) X(letters) X(play) X(meetings) X(flashes) X(canvas) X(fit) X(colour) \
	X(encoder) X(stream) X(parser) X(pacer) X(leaving) X(waking)
/* clang-format on */

#define GROUP_DECLARATION(name) void add_##name##_tests(TCase *group);

GROUPS(GROUP_DECLARATION)

#endif
