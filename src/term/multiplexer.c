#include "term/multiplexer.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "base/environment.h"
#include "base/option.h"
#include "term/command.h"

static void ask_tmux(const char *format, char *answer)
{
	command_answer(WORDS("tmux", "display", "-pt", variable("TMUX_PANE"), format), answer);
}

static bool is_tmux_pane(int fd)
{
	const char *device = ttyname(fd);
	char answer[ANSWER_SIZE];

	ask_tmux("#{pane_tty}", answer);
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
	static const char format[] =
		"#{?SSH_CONNECTION,r,l}#{pane_active}#{window_active}#{session_attached}"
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

	command_answer(WORDS("screen", "-Q", "@number"), answer);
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
