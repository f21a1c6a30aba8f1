/* Changes of pen, as the shortest SGR sequence. */
#ifndef MOTES_OUTPUT_SGR_H
#define MOTES_OUTPUT_SGR_H

#include <stdint.h>

enum { SGR_MAX_BYTES = 80 };

/* Stands for a pen that is not known; a change from it starts with a reset. */
#define PEN_UNKNOWN UINT64_MAX

/* Writes nothing if the pens are equal. Returns the end. */
char *sgr_put(char *out, uint64_t from, uint64_t to);

#endif
