/*
 * Libraries that are loaded when they are needed. Linking them would slow every start several times
 * over.
 */
#ifndef MOTES_BASE_LIBRARY_H
#define MOTES_BASE_LIBRARY_H

#include <stddef.h>

#include "base/error.h"

struct library_function {
	const char *name;
	void *pointer; /* to a pointer to the function */
};

/*
 * For a list of names: a struct's member for each; and where to put it, in a struct called `api`.
 */
#define LIBRARY_MEMBER(name) __typeof__(name) *(name);
#define LIBRARY_FUNCTION(name) {#name, &api.name},

/* `package` is Debian's name for it. */
bool library_load(const char *file, const char *package, const struct library_function *functions,
                  size_t count, struct error *error);

#endif
