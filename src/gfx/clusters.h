/* Graphemes of several code points, stored once each so that a glyph stays one number. */
#ifndef MOTES_GFX_CLUSTERS_H
#define MOTES_GFX_CLUSTERS_H

#include <stdint.h>

#include "base/buffer.h"

enum { CLUSTER_MAX_CODES = 10, GLYPH_MAX_BYTES = 4 * CLUSTER_MAX_CODES };

/* What emoji sequences are made with. */
enum { JOINER = 0x200d, KEYCAP = 0x20e3, AS_EMOJI = 0xfe0f };

struct clusters {
	struct buffer pool; /* UTF-8 strings, each with its NUL */
	uint32_t *slots;    /* hash table of pool offsets + 1 */
	size_t slot_count;
	size_t count;
};

/*
 * The glyph for 1 to CLUSTER_MAX_CODES code points. Equal sequences give equal glyphs. Once the
 * table is full, as only an endless text can make it, a new one gives its first.
 */
uint32_t clusters_glyph(struct clusters *clusters, const int32_t *codes, int count);

/* Writes a glyph as UTF-8, or nothing for a tail, and returns the end. */
char *clusters_put(const struct clusters *clusters, uint32_t glyph, char *out);

/* The most cells that any terminal may give an emoji of several code points; 0 for other glyphs. */
int clusters_reach(const struct clusters *clusters, uint32_t glyph);

/* Sets the code points of any glyph, and returns how many there are. */
int clusters_codes(const struct clusters *clusters, uint32_t glyph, int32_t *codes);

/* The first code point of a cluster. */
uint32_t clusters_first(const struct clusters *clusters, uint32_t glyph);
void clusters_free(struct clusters *clusters);

#endif
