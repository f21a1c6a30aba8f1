#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "app/headless/headless.h"
#include "app/idle/idle.h"
#include "app/inline/inline.h"
#include "app/live/live.h"
#include "base/alloc.h"
#include "base/outfile.h"
#include "settings/arguments.h"
#include "settings/help.h"
#include "term/signals.h"

static enum status print_information(const struct settings *settings, struct error *error)
{
	struct buffer text = {0};
	struct outfile out;

	if (settings->values[OPT_HELP].on)
		help_add(settings, &text);
	else if (settings->values[OPT_LIST].on)
		help_add_list(&text, isatty(STDOUT_FILENO));
	else
		buffer_add_text(&text, "motes " PACKAGE_VERSION "\n");
	bool ok = outfile_open(&out, "-", NULL, error) &&
	          outfile_close(&out, outfile_write(&out, &text, error), error);

	buffer_free(&text);
	return ok ? STATUS_DONE : STATUS_ERROR;
}

static enum status run(struct inputs *inputs, char *const *words, struct error *error)
{
	const struct option_value *values = inputs->settings->values;

	/* A full quota is then an error that can be reported and cleaned up. */
	signal(SIGXFSZ, SIG_IGN);
	if (!arguments_parse(inputs->settings, words, error))
		return STATUS_ERROR;
	if (values[OPT_HELP].on || values[OPT_LIST].on || values[OPT_VERSION].on)
		return print_information(inputs->settings, error);
	if (!inputs_read_settings(inputs, error))
		return STATUS_ERROR;
	if (settings_headless(inputs->settings))
		return headless_run(inputs, error);
	return values[OPT_INLINE].on ? inline_run(inputs, error) : live_run(inputs, false, error);
}

/* Or a file that we open could become standard output. Writing to these fails, as it should. */
static void fill_closed_descriptors(void)
{
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0)
			error_fatal("cannot open /dev/null");
}

int main(int argc, char **argv)
{
	struct inputs inputs;
	struct error error = {"interrupted"};
	char **words = argv + (argc > 0);

	alloc_init();
	fill_closed_descriptors();
	inputs_init(&inputs);
	enum status status = idle_is_asked(words) ? idle_run(&inputs, argv, &error)
	                                          : run(&inputs, words, &error);

	signals_raise_fatal();
	if (status == STATUS_ERROR)
		error_print("%s", error.text);
	else
		inputs_warn(&inputs);
	inputs_free(&inputs);
	return (int)status;
}
