/* Signals, turned into flags that the main loop reads. Those ignored at start stay ignored. */
#ifndef MOTES_TERM_SIGNALS_H
#define MOTES_TERM_SIGNALS_H

#include <stdbool.h>
#include <stddef.h>

/* Catches the signals that would end the process. System calls then fail with EINTR. */
void signals_catch_fatal(void);

/*
 * Also catches resizes, stops and continues, and runs `on_crash` in the handler of a signal that
 * cannot wait. Returns a descriptor that is readable when any flag is raised.
 */
int signals_catch_all(void (*on_crash)(void));

/* Empties that descriptor. */
void signals_clear_wakeup(void);

/* Whether SIGWINCH, SIGTSTP or SIGCONT has come since the last call for it. */
bool signals_take(int number);

/* The fatal signal that has come, or 0. */
int signals_fatal(void);
int signals_fatal_count(void);

/* Dies of the fatal signal, if one has come, so that the parent sees the true cause. */
void signals_raise_fatal(void);

/* Stops the process, or its whole job, until it is continued. */
void signals_stop(bool whole_job);

/*
 * For a process that only passes signals on: these are queued as they come, and SIGPIPE is ignored.
 * Returns a descriptor that is readable while any is.
 */
int signals_queue(const int *numbers, size_t count);

/* Before that: any other signal that would end the process runs this first, in its handler. */
void signals_rescue_from_all(void (*rescue)(void));

/* 0 if there is none. */
int signals_next_queued(void);

/* For a child of that process: undoes both. */
void signals_stop_queueing(void);

#endif
