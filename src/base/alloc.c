#include "base/alloc.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

/* glibc raises this threshold once a large block is freed, and then clears each new one by hand. */
void alloc_init(void)
{
#ifdef __GLIBC__
	mallopt(M_MMAP_THRESHOLD, 128 * 1024);
#endif
}

static void *checked(void *memory)
{
	if (memory == NULL)
		error_fatal("out of memory: try a smaller size, count or input");
	return memory;
}

void *xcalloc(size_t count, size_t size)
{
	return checked(calloc(count > 0 ? count : 1, size));
}

void *xreallocarray(void *old, size_t count, size_t size)
{
	if (count == 0)
		count = 1;
	return checked(count > SIZE_MAX / size ? NULL : realloc(old, count * size));
}

char *xstrdup(const char *text)
{
	return checked(strdup(text));
}

void *xgrow(void *items, size_t *capacity, size_t needed, size_t size)
{
	if (items != NULL && needed <= *capacity)
		return items;
	*capacity = needed > *capacity * 2 ? needed : *capacity * 2;
	return xreallocarray(items, *capacity, size);
}
