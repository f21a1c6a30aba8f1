/* What the Check programs share. They report in TAP. */
#ifndef MOTES_TESTS_SUPPORT_SUITE_H
#define MOTES_TESTS_SUPPORT_SUITE_H

#include <check.h>
#include <stdlib.h>

#include "support/fixture.h"

/* For loops: unlike ck_assert_msg, it costs nothing when it holds. */
#define REQUIRE(condition, ...)                                                                    \
	do {                                                                                       \
		if (!(condition))                                                                  \
			ck_abort_msg(__VA_ARGS__);                                                 \
	} while (0)

#define ADD_FOR_EACH(group, test, array) tcase_add_loop_test(group, test, 0, (int)COUNT_OF(array))

struct test_group {
	const char *name;
	void (*add)(TCase *group);
};

/* Returns main's exit status. CK_RUN_CASE=name runs one group. */
int suite_run(const struct test_group *groups, size_t count);

/* The path of a file in tests/data, good until the next call. */
const char *data_path(const char *name);

void assert_same_grid(const struct grid *actual, const struct grid *expected);

/* Every letter shows at its home, in whatever colours. */
void assert_same_text(struct fixture *fixture);

/* A frame as a text snapshot, good until the next call. */
const char *frame_text(const struct grid *frame);

#endif
