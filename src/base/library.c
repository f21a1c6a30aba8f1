#include "base/library.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

/* Homebrew, pkgsrc and Nix keep libraries where dlopen does not look. configure has noted where. */
static void *open_library(const char *file)
{
	void *library = dlopen(file, RTLD_LAZY);

	for (const char *folder = LIBRARY_FOLDERS; library == NULL && *folder != '\0';) {
		int length = (int)strcspn(folder, ":");
		char path[PATH_MAX];

		snprintf(path, sizeof path, "%.*s/%s", length, folder, file);
		library = dlopen(path, RTLD_LAZY);
		folder += length + (folder[length] == ':');
	}
	return library;
}

bool library_load(const char *file, const char *package, const struct library_function *functions,
                  size_t count, struct error *error)
{
	void *library = open_library(file);
	void *address = library;

	for (size_t i = 0; i < count && address != NULL; i++) {
		address = dlsym(library, functions[i].name);
		/* ISO C has no cast from an object pointer to a function pointer. */
		memcpy(functions[i].pointer, &address, sizeof address);
	}
	return address != NULL ||
	       error_set(error, "cannot load %s; install it (Debian: %s)", file, package);
}
