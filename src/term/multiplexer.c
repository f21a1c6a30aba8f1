#include "term/multiplexer.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/environment.h"
#include "term/wait.h"

#define PATIENCE 0.5

enum { ANSWER_SIZE = 256 };

/* Leaves the first line that a command prints in `answer`; nothing if it fails or is slow. */
static void run(char *const *words, char *answer)
{
	posix_spawn_file_actions_t actions;
	int ends[2];
	pid_t pid;
	ssize_t length = 0;

	answer[0] = '\0';
	if (pipe(ends) != 0)
		return;
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
	posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
	posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
	bool started = posix_spawnp(&pid, words[0], &actions, NULL, words, environ) == 0;
	struct pollfd watched = {.fd = ends[0], .events = POLLIN};

	posix_spawn_file_actions_destroy(&actions);
	close(ends[1]);
	wait_for(&watched, 1, clock_now() + PATIENCE);
	if (watched.revents != 0)
		length = read(ends[0], answer, ANSWER_SIZE - 1);
	else if (started)
		kill(pid, SIGKILL);
	if (started)
		waitpid(pid, NULL, 0);
	close(ends[0]);
	answer[length > 0 ? length : 0] = '\0';
	answer[strcspn(answer, "\n")] = '\0';
}

static void ask_tmux(char *format, char *answer)
{
	run((char *[]){(char[]){"tmux"}, (char[]){"display"}, (char[]){"-pt"}, getenv("TMUX_PANE"),
	               format, NULL},
	    answer);
}

static bool is_tmux_pane(int fd)
{
	const char *device = ttyname(fd);
	char answer[ANSWER_SIZE];

	ask_tmux((char[]){"#{pane_tty}"}, answer);
	return device != NULL && strcmp(answer, device) == 0;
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

static struct far_end tmux_far_end(void)
{
	static const char only_ours[] = "111000 ";
	char format[] = "#{?SSH_CONNECTION,r,l}#{pane_active}#{window_active}#{session_attached}"
			"#{pane_in_mode}#{pane_synchronized}#{client_prefix} #{client_tty}";
	char answer[ANSWER_SIZE];
	struct far_end far = {0};

	ask_tmux(format, answer);
	if (answer[0] == '\0')
		return far;
	far.place = answer[0] == 'r' ? FAR_REMOTE : FAR_LOCAL;
	far.has_focus = starts_with(answer + 1, only_ours);
	snprintf(far.device, sizeof far.device, "%s",
	         strchr(answer, '/') != NULL ? strchr(answer, '/') : "");
	return far;
}

/* Asked from no window, it names the one that has the focus. The @ keeps that off the screen. */
static struct far_end screen_far_end(void)
{
	char answer[ANSWER_SIZE];

	run((char *[]){(char[]){"screen"}, (char[]){"-Q"}, (char[]){"@number"}, NULL}, answer);
	answer[strcspn(answer, " ")] = '\0';
	return (struct far_end){.has_focus = answer[0] != '\0' &&
	                                     strcmp(answer, variable("WINDOW")) == 0};
}

struct far_end multiplexer_ask(enum multiplexer multiplexer)
{
	return multiplexer == MULTIPLEXER_TMUX ? tmux_far_end() : screen_far_end();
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
