#include "terminal.h"

int main(void)
{
	static const struct test_group groups[] = {{"exits", add_exit_tests},
	                                           {"idle", add_idle_tests},
	                                           {"input", add_input_tests},
	                                           {"shell", add_shell_tests},
	                                           {"types", add_terminal_type_tests}};

	return suite_run(groups, COUNT_OF(groups));
}
