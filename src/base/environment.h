/* The variables of the environment, where unset and empty mean the same. */
#ifndef MOTES_BASE_ENVIRONMENT_H
#define MOTES_BASE_ENVIRONMENT_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static inline const char *variable(const char *name)
{
	const char *value = getenv(name);

	return value != NULL ? value : "";
}

static inline bool is_set(const char *name)
{
	return variable(name)[0] != '\0';
}

static inline bool starts_with(const char *text, const char *start)
{
	return strncmp(text, start, strlen(start)) == 0;
}

/* `starts` ends with NULL. */
static inline bool starts_with_any(const char *text, const char *const *starts)
{
	while (*starts != NULL && !starts_with(text, *starts))
		starts++;
	return *starts != NULL;
}

#endif
