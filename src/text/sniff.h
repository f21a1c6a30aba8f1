/* Tells from its bytes whether a file is text at all, and where old ANSI art ends. */
#ifndef MOTES_TEXT_SNIFF_H
#define MOTES_TEXT_SNIFF_H

#include "base/buffer.h"

enum { SNIFFED_BYTES = 8192 };

enum content_kind { CONTENT_TEXT, CONTENT_BINARY, CONTENT_UTF16_LITTLE, CONTENT_UTF16_BIG };

/* These look for a signature in a file's first bytes, before any decoding. */
bool sniff_is_picture(const struct buffer *raw);
bool sniff_is_svg(const struct buffer *raw);
bool sniff_is_known_binary(const struct buffer *raw);

/* Looks at the first SNIFFED_BYTES. A few stray controls leave it text. */
enum content_kind sniff_content(const struct buffer *bytes);

/*
 * Where a Ctrl-Z stands before a SAUCE record, which describes the art and is no part of it; or
 * else the length. The bytes before `start` have been looked at already.
 */
size_t sniff_end_of_art(const struct buffer *bytes, size_t start);

#endif
