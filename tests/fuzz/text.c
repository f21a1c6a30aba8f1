/*
 * Any bytes must lay out with no control in the frame and no half of a wide glyph, through resizes.
 */
#include <stdlib.h>
#include <string.h>

#include "app/idle/activity.h"
#include "app/idle/loan.h"
#include "fuzz.h"
#include "output/snapshot.h"
#include "pages/content.h"
#include "text/text.h"

/* All that --idle does with a session's console. */
static void lend(struct console *console, struct cursor reported)
{
	static const struct caps caps;
	struct loan_terms terms = {&caps, reported.col % 2 == 0, true};
	struct activity activity = {0};
	struct buffer out = {0};
	struct loan loan;

	activity_update(&activity, console_state(console));
	if (reported.row % 2 == 0)
		console_check_cursor(console, reported);
	activity_update(&activity, console_state(console));
	activity_asks_secret(console_state(console));
	loan_is_possible(console, terms);
	loan_add_probe(console, &caps, &out);
	loan_begin(&loan, console, terms, &out);
	loan_add_end(&loan, true, &out);
	loan_resize(&loan, reported.row + 1, reported.col + 1);
	loan_add_end(&loan, true, &out);
	loan_free(&loan);
	activity_free(&activity);
	buffer_free(&out);
}

static void check(struct text *text, int cols, int rows)
{
	struct buffer out = {0};
	struct grid mended = {0};
	struct page page;

	content_lay_out(&(struct content){.text = text}, &page, cols, rows, NEEDS_NOTHING);
	if (text->console_use == CONSOLE_SESSION)
		lend(text->console, (struct cursor){cols / 2, rows - 1});
	grid_copy(&mended, &page.grid);
	grid_mend(&mended);
	if (!text->is_only_picture &&
	    memcmp(mended.cells, page.grid.cells, grid_area(&mended) * sizeof *mended.cells) != 0)
		abort();
	snapshot_add(&out, &page.grid, SNAPSHOT_TEXT, 0, false);
	for (const uint8_t *at = (const uint8_t *)buffer_text(&out); *at != '\0'; at++)
		if ((*at < ' ' && *at != '\n') || *at == 0x7f || (at[0] == 0xc2 && at[1] < 0xa0))
			abort();
	snapshot_add(&out, &page.grid, SNAPSHOT_ANSI, 0, false);
	snapshot_add(&out, &page.grid, SNAPSHOT_JSON, 0, false);
	buffer_free(&out);
	grid_free(&mended);
	page_free(&page);
}

/* The first byte picks the kind of text; each 0xfe after it takes the next as a new size. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	int kind = size > 0 ? data[0] : 0;
	struct text text = {.fd = -1, .follows = kind & 1, .centred = (kind & 14) == 2};
	int shape = kind;

	if (kind & 8)
		text_adopt(&text, console_open(9, 4, ENDS_AS_SENT, &text.clusters),
		           CONSOLE_SESSION);
	for (size_t i = 1, resizes = 0; i < size; i++) {
		if (data[i] != 0xfe || i + 1 == size || ++resizes > 8) {
			buffer_add(&text.bytes, &data[i], 1);
			continue;
		}
		check(&text, 1 + shape % 23, 1 + shape / 40);
		shape = data[++i];
	}
	check(&text, 1 + shape % 23, 1 + shape / 40);
	text_close(&text);
	return 0;
}
