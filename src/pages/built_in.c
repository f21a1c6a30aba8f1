#include "pages/built_in.h"

#include <string.h>

#include "pages/dye.h"
#include "pages/typeset.h"

#define WORDMARK "motes"

/* As parts of the page. */
#define WORDMARK_HEIGHT 0.4
#define WORDMARK_HEIGHT_OVER_PROSE 0.26
#define WORDMARK_WIDTH 0.85
#define PROSE_WIDTH 0.8
#define BLOCK_HEIGHT 0.72

enum { WIDEST_PROSE = 108, NARROWEST_PROSE = 38, SMALL_BLOCK_ROWS = 12 };

static const char prose[] =
	"A mote is the least thing that can be seen: a speck that shows only when the light "
	"comes in sideways. "
	"Open a shutter in the afternoon and the empty room turns out to be full of them. "
	"They rise over the radiator, sink beside the cold glass, and swerve when somebody "
	"walks past. "
	"Each is a crumb of something larger: wool, pollen, chalk, the page of a book, now and "
	"then a meteor. "
	"High in the air, water finds one and holds on, and that is how every raindrop begins. "
	"If the night is cold enough it grows six arms instead, and takes an hour to come down. "
	"On a window the same speck starts a fern of ice, which spreads until a warm sleeve "
	"wipes it away. "
	"Between the stars there are clouds of such dust so wide that light grows old crossing "
	"them. "
	"Given time they fall together, spin, heat up and shine. "
	"Some fall too far, and circle in a ring of gold before they vanish. "
	"These letters are motes as well. "
	"Every one remembers where it lives, and however far you carry it, it will find the way "
	"home. ";

/* The length of the words that fit in a line. A longer word is cut. */
static int line_length(const char *at, int cols)
{
	int length = (int)strnlen(at, (size_t)cols + 1) - 1;

	while (length > 0 && at[length] != ' ')
		length--;
	return length > 0 ? length : cols;
}

static int count_lines(const char *end, int cols)
{
	int lines = 0;

	for (const char *at = prose; at < end; at += line_length(at, cols) + 1)
		lines++;
	return lines;
}

/* Just past the last whole sentence that fits. */
static const char *end_of_prose(int cols, int rows)
{
	const char *end = prose;

	for (const char *stop;
	     (stop = strchr(end, '.')) != NULL && count_lines(stop + 1, cols) <= rows;)
		end = stop + 1;
	return end;
}

static void add_centred(struct page *page, int row, const char *text, int length, uint64_t pen)
{
	for (int i = 0; i < length; i++)
		page_add(page, (page->grid.cols - length) / 2 + i, row,
		         cell_make((uint8_t)text[i], pen));
}

static void add_prose(struct page *page, int row, int cols, const char *end)
{
	for (const char *at = prose; at < end; row++) {
		int length = min_int(line_length(at, cols), (int)(end - at));

		add_centred(page, row, at, length, pen_make(PEN_QUIET, PEN_DEFAULT, 0));
		at += length + 1;
	}
}

void built_in_fill(struct page *page, bool has_prose, enum finish finish)
{
	int cols = page->grid.cols;
	int rows = page->grid.rows;
	struct vec room = {WORDMARK_WIDTH * cols * CELL_WIDTH, rows * CELL_HEIGHT};
	int capital = (int)(room.y * (has_prose ? WORDMARK_HEIGHT_OVER_PROSE : WORDMARK_HEIGHT));
	struct phrase wordmark = {0};

	phrase_spell(&wordmark, WORDMARK);
	struct layout layout = typeset_fit(&wordmark, room, max_int(capital, SMALLEST_CAPITAL));
	bool is_big = layout.lines == 1;
	int mark_rows = is_big ? ceil_int(layout.extent.y / CELL_HEIGHT) : 1;
	int gap = 1 + mark_rows / 5;
	int prose_cols = clamp_int(round_int(PROSE_WIDTH * cols), min_int(NARROWEST_PROSE, cols),
	                           WIDEST_PROSE);
	const char *end =
		end_of_prose(prose_cols, has_prose ? max_int(round_int(BLOCK_HEIGHT * rows),
	                                                     min_int(rows, SMALL_BLOCK_ROWS)) -
	                                                     mark_rows - gap
	                                           : 0);
	int prose_rows = end > prose ? gap + count_lines(end, prose_cols) : 0;
	int top = (rows - mark_rows - prose_rows) / 2;

	if (is_big) {
		typeset_draw(&wordmark, &layout,
		             (struct vec){cols * CELL_WIDTH / 2.0,
		                          (top + mark_rows) * CELL_HEIGHT - layout.extent.y / 2},
		             finish, page);
	} else {
		add_centred(page, top, WORDMARK, (int)strlen(WORDMARK), 0);
		dye_page(page, dye_across(page));
	}
	add_prose(page, top + mark_rows + gap, prose_cols, end);
	phrase_free(&wordmark);
}
