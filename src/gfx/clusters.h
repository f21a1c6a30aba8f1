/* Graphemes of several code points, stored once each so that a glyph stays one number. */
#ifndef MOTES_GFX_CLUSTERS_H
#define MOTES_GFX_CLUSTERS_H

#include <stdint.h>

#include "base/buffer.h"

enum { CLUSTER_MAX_CODES = 6, GLYPH_MAX_BYTES = 4 * CLUSTER_MAX_CODES };

struct clusters {
	struct buffer pool; /* UTF-8 strings, each with its NUL */
	uint32_t *slots;    /* hash table of pool offsets + 1 */
	size_t slot_count;
	size_t count;
};

/* The glyph for 1 to CLUSTER_MAX_CODES code points. Equal sequences give equal glyphs. */
uint32_t clusters_glyph(struct clusters *clusters, const int32_t *codes, int count);

/* Writes a glyph as UTF-8, or nothing for a tail, and returns the end. */
char *clusters_put(const struct clusters *clusters, uint32_t glyph, char *out);
void clusters_free(struct clusters *clusters);

#endif
