#include "groups.h"

#define GROUP_ENTRY(name) {#name, add_##name##_tests},

int main(void)
{
	static const struct test_group groups[] = {GROUPS(GROUP_ENTRY)};

	return suite_run(groups, COUNT_OF(groups));
}
