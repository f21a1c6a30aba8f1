/* Errors are one line that names the cause, and travel up to main in a struct. */
#ifndef MOTES_BASE_ERROR_H
#define MOTES_BASE_ERROR_H

#include <stdbool.h>

#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))

enum status { STATUS_DONE, STATUS_DIFFERENT, STATUS_ERROR };

struct error {
	char text[1024];
};

/* Both return false, so that a failing function can end with `return error_set(...)`. */
bool error_set(struct error *error, const char *format, ...) PRINTF_LIKE(2);
bool error_prefix(struct error *error, const char *format, ...) PRINTF_LIKE(2);

enum { PRINTABLE_SIZE = 4096 };

/* Copies text, with controls and bytes that are not UTF-8 spelled out like \x1b. */
void make_printable(char safe[PRINTABLE_SIZE], const char *text);

/* Prints "motes: ..." on standard error, made printable. */
void error_print(const char *format, ...) PRINTF_LIKE(1);

/* Runs the hook, so that the message lands on a restored terminal, then prints and exits. */
_Noreturn void error_fatal(const char *text);
void error_on_fatal(void (*hook)(void));

#endif
