/* The parts of the benchmark. Each prints Markdown tables. */
#ifndef MOTES_BENCH_BENCH_H
#define MOTES_BENCH_BENCH_H

#include <stddef.h>

/* The five that ports of the originals make, and then the others. */
enum { SCENE_COUNT = 5, ALL_SCENES = 12 };

extern const char *const scenes[ALL_SCENES];

void bench_chafa(void);
void bench_greedy(void);
void bench_frames(void);
void bench_scaling(void);
void bench_options(void);
void bench_matter(void);
void bench_headless(void);
void bench_layout(void);
void bench_live(void);
void bench_cpu(void);
void bench_wrapper(void);
void bench_link(void);
void bench_exact_link(void);
void bench_middling_link(void);
void bench_tmux(void);
void bench_other_links(void);
void bench_multiplexers(void);

/* `ssh` is a command that runs its argument at the far end of a link of 16 kB/s. */
void bench_ssh(const char *ssh);

/* Joins standard input and output to a loopback port through that link. */
void bench_relay(int port);

/* Seconds of processor time that this process has used. */
double cpu_now(void);

/* A number from a process's status, such as "VmHWM:". */
double process_figure(long pid, const char *name);

/* Commands that run their one argument in a multiplexer of their own, which ends with it. */
const char *private_tmux(void);
const char *private_screen(void);

/* Sorts the samples. */
double percentile(double *samples, size_t count, double part);

/* Coloured text like a commit log, enough for any screen in the benchmark. */
const char *sample_text(void);

#endif
