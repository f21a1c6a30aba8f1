#include "base/library.h"

#include <dlfcn.h>
#include <string.h>

bool library_load(const char *file, const char *package, const struct library_function *functions,
                  size_t count, struct error *error)
{
	void *library = dlopen(file, RTLD_LAZY);
	void *address = library;

	for (size_t i = 0; i < count && address != NULL; i++) {
		address = dlsym(library, functions[i].name);
		/* ISO C has no cast from an object pointer to a function pointer. */
		memcpy(functions[i].pointer, &address, sizeof address);
	}
	return address != NULL ||
	       error_set(error, "cannot load %s; install it (Debian: %s)", file, package);
}
