/* Turns bytes in any encoding into UTF-8, wherever reads cut them. */
#ifndef MOTES_TEXT_DECODER_H
#define MOTES_TEXT_DECODER_H

#include <iconv.h>

#include "base/buffer.h"

/* All zeros passes UTF-8 on, and takes UTF-16 by its byte-order mark. */
struct decoder {
	const char *encoding; /* NULL for UTF-8 */
	iconv_t converter;
	bool has_begun;
	struct buffer raw; /* read into this */
};

/* "auto" is the same as all zeros. */
bool decoder_open(struct decoder *decoder, const char *encoding, struct error *error);
void decoder_close(struct decoder *decoder);

/* Then a byte-order mark of UTF-16 is passed on like any other bytes. */
static inline void decoder_keep_mark(struct decoder *decoder)
{
	decoder->has_begun = true;
}

/*
 * Moves all that it can from `raw` to `out`. What the encoding lacks becomes a byte that UTF-8
 * does.
 */
void decoder_run(struct decoder *decoder, bool at_end, struct buffer *out);

#endif
