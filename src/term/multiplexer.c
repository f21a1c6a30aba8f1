#include "term/multiplexer.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#include "base/environment.h"
#include "base/option.h"
#include "term/process.h"

/*
 * TMUX holds the server's socket, its process id and a number. A pane's first process is the
 * server's child, and leads the terminal's session. Where /proc cannot tell, the variable is
 * believed.
 */
static bool is_tmux_pane(int fd)
{
	const char *server = strchr(variable("TMUX"), ',');

	return process_parent(getpid()) == 0 ||
	       (server != NULL && process_parent(tcgetsid(fd)) == strtol(server + 1, NULL, 10));
}

enum multiplexer multiplexer_find(int fd)
{
	bool says_screen = starts_with(variable("TERM"), "screen");
	bool says_either = says_screen || starts_with(variable("TERM"), "tmux");

	/* With one inside the other, the variables of both are set. */
	if (is_set("TMUX") && ((says_either && !is_set("STY")) || is_tmux_pane(fd)))
		return MULTIPLEXER_TMUX;
	return is_set("STY") && (says_screen || !is_set("TMUX")) ? MULTIPLEXER_SCREEN
	                                                         : NO_MULTIPLEXER;
}

void multiplexer_ask(enum multiplexer multiplexer, struct command *command)
{
	static const char format[] =
		"#{?SSH_CONNECTION,r,l}#{pane_active}#{window_active}#{session_attached}"
		"#{pane_in_mode}#{pane_synchronized}#{client_prefix} #{client_tty}";

	/* Asked from no window, screen names the one with the focus. The @ keeps that off the
	 * screen. */
	command_start(command,
	              multiplexer == MULTIPLEXER_TMUX
	                      ? WORDS("tmux", "display", "-pt", variable("TMUX_PANE"), format)
	                      : WORDS("screen", "-Q", "@number"));
}

static struct far_end tmux_far_end(const char *answer)
{
	static const char only_ours[] = "111000 ";
	struct far_end far = {.place = answer[0] == 'r' ? FAR_REMOTE : FAR_LOCAL,
	                      .has_focus = starts_with(answer + 1, only_ours)};

	snprintf(far.device, sizeof far.device, "%s",
	         strchr(answer, '/') != NULL ? strchr(answer, '/') : "");
	return far;
}

struct far_end multiplexer_read(enum multiplexer multiplexer, const char *answer)
{
	size_t length = strcspn(answer, " ");

	if (answer[0] == '\0')
		return (struct far_end){0};
	if (multiplexer == MULTIPLEXER_TMUX)
		return tmux_far_end(answer);
	return (struct far_end){.has_focus = length == strlen(variable("WINDOW")) &&
	                                     starts_with(answer, variable("WINDOW"))};
}

/* tmux sets its socket's execute bits while any client is attached. */
double multiplexer_attached_at(void)
{
	char socket[PATH_MAX];
	struct stat status;

	snprintf(socket, sizeof socket, "%.*s", (int)strcspn(variable("TMUX"), ","),
	         variable("TMUX"));
	return stat(socket, &status) == 0 ? (double)status.st_ctime : 0;
}

/* In one write, so that nothing of tmux's own comes in between. */
static bool write_to(const char *device, const struct buffer *bytes)
{
	int fd = open(device, O_WRONLY | O_NONBLOCK | O_NOCTTY);
	bool whole = fd >= 0 && write(fd, bytes->data, bytes->length) == (ssize_t)bytes->length;

	if (fd >= 0)
		close(fd);
	return whole;
}

bool multiplexer_pass(enum multiplexer multiplexer, const struct far_end *far,
                      const char *const *sequences, size_t count, struct buffer *queue)
{
	struct buffer bytes = {0};

	for (size_t i = 0; i < count; i++) {
		if (multiplexer == MULTIPLEXER_SCREEN)
			buffer_printf(queue, "\033P%s\033\\", sequences[i]);
		else
			buffer_add_text(&bytes, sequences[i]);
	}
	bool ok = multiplexer == MULTIPLEXER_SCREEN || write_to(far->device, &bytes);

	buffer_free(&bytes);
	return ok;
}
