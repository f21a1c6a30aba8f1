/* Allocation that cannot fail: out of memory is one line and exit status 2. */
#ifndef MOTES_BASE_ALLOC_H
#define MOTES_BASE_ALLOC_H

#include <stddef.h>

/* Call it first. Large blocks then stay untouched until they are used, and go back when freed. */
void alloc_init(void);

void *xcalloc(size_t count, size_t size) __attribute__((returns_nonnull));
void *xreallocarray(void *old, size_t count, size_t size) __attribute__((returns_nonnull));
char *xstrdup(const char *text) __attribute__((returns_nonnull));

/* Returns items with room for at least `needed`, doubling *capacity as required. */
void *xgrow(void *items, size_t *capacity, size_t needed, size_t size);

#endif
