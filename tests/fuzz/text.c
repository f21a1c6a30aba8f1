/* Any bytes must lay out with no control in the frame. */
#include <stdlib.h>

#include "fuzz.h"
#include "output/snapshot.h"
#include "text/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct text text = {.fd = -1};
	struct buffer out = {0};
	struct page page;

	buffer_add(&text.bytes, data, size);
	text_lay_out(&text, &page, 1 + (int)(size % 23), 1 + (int)(size % 7), size % 3 == 0, true);
	snapshot_add(&out, &page.grid, SNAPSHOT_TEXT, 0, false);
	for (const uint8_t *at = (const uint8_t *)buffer_text(&out); *at != '\0'; at++)
		if ((*at < ' ' && *at != '\n') || *at == 0x7f || (at[0] == 0xc2 && at[1] < 0xa0))
			abort();
	snapshot_add(&out, &page.grid, SNAPSHOT_ANSI, 0, false);
	snapshot_add(&out, &page.grid, SNAPSHOT_JSON, 0, false);
	buffer_free(&out);
	page_free(&page);
	text_close(&text);
	return 0;
}
