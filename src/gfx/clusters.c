#include "gfx/clusters.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/alloc.h"
#include "base/limits.h"
#include "base/random.h"
#include "gfx/cell.h"

/* The slot that holds this text, or the empty one where it belongs. */
static uint32_t *find_slot(const struct clusters *clusters, const char *text)
{
	size_t at = hash_text(text) % clusters->slot_count;

	while (clusters->slots[at] != 0 &&
	       strcmp(clusters->pool.data + clusters->slots[at] - 1, text) != 0)
		at = (at + 1) % clusters->slot_count;
	return &clusters->slots[at];
}

static void grow_table(struct clusters *clusters)
{
	const char *pool = clusters->pool.data;

	free(clusters->slots);
	clusters->slot_count = 4 * clusters->count + 64;
	clusters->slots = xcalloc(clusters->slot_count, sizeof *clusters->slots);
	for (size_t at = 0; at < clusters->pool.length; at += strlen(pool + at) + 1)
		*find_slot(clusters, pool + at) = (uint32_t)at + 1;
}

uint32_t clusters_glyph(struct clusters *clusters, const int32_t *codes, int count)
{
	char text[GLYPH_MAX_BYTES + 1];
	char *end = text;

	if (count == 1)
		return (uint32_t)codes[0];
	for (int i = 0; i < count; i++)
		end = clusters_put(clusters, (uint32_t)codes[i], end);
	*end++ = '\0';

	if (2 * clusters->count >= clusters->slot_count)
		grow_table(clusters);
	uint32_t *slot = find_slot(clusters, text);

	if (*slot == 0 && clusters->pool.length > MAX_TEXT_BYTES)
		return (uint32_t)codes[0];
	if (*slot == 0) {
		*slot = (uint32_t)clusters->pool.length + 1;
		buffer_add(&clusters->pool, text, (size_t)(end - text));
		clusters->count++;
	}
	return GLYPH_CLUSTER | (*slot - 1);
}

char *clusters_put(const struct clusters *clusters, uint32_t glyph, char *out)
{
	uint32_t code = glyph & GLYPH_CODE;

	if (glyph < 0x80) {
		*out = (char)glyph;
		return out + 1;
	}
	if (glyph & GLYPH_TAIL)
		return out;
	if ((glyph & GLYPH_CLUSTER) == 0)
		return out + utf8proc_encode_char((utf8proc_int32_t)code, (utf8proc_uint8_t *)out);
	for (const char *text = clusters->pool.data + code; *text != '\0'; text++)
		*out++ = *text;
	return out;
}

int clusters_reach(const struct clusters *clusters, uint32_t glyph)
{
	enum { FIRST_EMOJI = 0x1f000, FIRST_TAG = 0xe0000 };
	int32_t codes[CLUSTER_MAX_CODES];
	bool is_emoji = false;
	int reach = 0;

	if ((glyph & (GLYPH_CLUSTER | GLYPH_WIDE)) != (GLYPH_CLUSTER | GLYPH_WIDE))
		return 0;
	for (int i = 0, count = clusters_codes(clusters, glyph, codes); i < count; i++) {
		int32_t code = codes[i];
		bool takes_no_cell =
			code == JOINER || code == KEYCAP || code == AS_EMOJI || code >= FIRST_TAG;

		is_emoji = is_emoji || takes_no_cell || code >= FIRST_EMOJI;
		reach += takes_no_cell ? code == JOINER : 2;
	}
	return is_emoji ? reach : 0;
}

int clusters_codes(const struct clusters *clusters, uint32_t glyph, int32_t *codes)
{
	int count = 0;

	codes[0] = (int32_t)(glyph & GLYPH_CODE);
	if ((glyph & GLYPH_CLUSTER) == 0)
		return 1;
	for (const char *at = clusters->pool.data + (glyph & GLYPH_CODE); *at != '\0'; count++)
		at += utf8proc_iterate((const uint8_t *)at, -1, &codes[count]);
	return count;
}

uint32_t clusters_first(const struct clusters *clusters, uint32_t glyph)
{
	utf8proc_int32_t code;

	utf8proc_iterate((const uint8_t *)clusters->pool.data + (glyph & GLYPH_CODE), -1, &code);
	return (uint32_t)code;
}

void clusters_free(struct clusters *clusters)
{
	buffer_free(&clusters->pool);
	free(clusters->slots);
	*clusters = (struct clusters){0};
}
