/*
 * The real program on a pty, with libvterm as its terminal. Tests wait for what they expect and
 * never for a time, so a slow machine only makes them slower.
 */
#ifndef MOTES_TESTS_PTY_TERMINAL_H
#define MOTES_TESTS_PTY_TERMINAL_H

#include "support/emulator.h"
#include "support/pty.h"
#include "support/suite.h"

struct terminal {
	struct pty pty;
	struct emulator *emulator;
	struct buffer output; /* every byte so far */
	struct buffer screen;
	bool mute; /* it answers no query */
};

/* Runs a shell command with motes on its PATH. */
struct terminal *terminal_start(int cols, int rows, const char *format, ...) PRINTF_LIKE(3);
void terminal_close(struct terminal *terminal);

void terminal_type(struct terminal *terminal, const char *bytes);
void terminal_resize(struct terminal *terminal, int cols, int rows);

/* Takes what output comes within a moment, and answers it. */
void terminal_pump(struct terminal *terminal);

void terminal_await_text(struct terminal *terminal, const char *text, bool present);
void terminal_await_output(struct terminal *terminal, const char *bytes, int times);
void terminal_await_frame(struct terminal *terminal, struct fixture *expected);

/* Until it has slept through 200 looks in a row, which a running animation never allows. */
void terminal_await_rest(struct terminal *terminal);

/* Proves that it has read all input so far and lives on: opens the help, and closes it. */
void terminal_toggle_help(struct terminal *terminal);

/* Waits for the command to end, and returns its exit status, or 128 + the signal that killed it. */
int terminal_finish(struct terminal *terminal);

int terminal_count(struct terminal *terminal, const char *bytes);

/* The termios are as before, each mode was set and reset `times` times, and no input is left. */
void terminal_assert_restored(struct terminal *terminal, int times);

void add_exit_tests(TCase *group);
void add_idle_tests(TCase *group);
void add_input_tests(TCase *group);
void add_shell_tests(TCase *group);
void add_terminal_type_tests(TCase *group);

#endif
