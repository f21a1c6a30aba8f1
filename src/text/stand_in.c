#include "text/stand_in.h"

#include <string.h>

#include "gfx/colours.h"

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

struct setter {
	const char *at;
	size_t sentence;
};

/* Counts the words that fit in a line, and their letters. The prose repeats without end. */
static int count_words(const char *at, int cols, int *letters)
{
	int words = 0;

	for (*letters = 0;; words++) {
		int length = (int)strcspn(at, " ");

		if (words > 0 && *letters + words + length > cols)
			return words;
		*letters += length;
		at = at[length + 1] == '\0' ? prose : at + length + 1;
	}
}

static int set_word(struct setter *setter, struct page *page, int col, int row)
{
	uint64_t pen = pen_make(PEN_ROLE + ROLE_ACCENT + (int)(setter->sentence % THEME_ACCENTS),
	                        PEN_DEFAULT, 0);

	for (; *setter->at != ' '; setter->at++)
		page_add(page, col++, row, cell_make((uint8_t)*setter->at, pen));
	setter->sentence += setter->at[-1] == '.';
	setter->at = setter->at[1] == '\0' ? prose : setter->at + 1;
	return col;
}

void stand_in_fill(struct page *page)
{
	struct setter setter = {prose, 0};

	for (int row = 0; row < page->grid.rows; row++) {
		int letters;
		int gaps = count_words(setter.at, page->grid.cols, &letters) - 1;
		int spaces = page->grid.cols - letters;
		int col = set_word(&setter, page, 0, row);

		for (int gap = 0; gap < gaps; gap++) {
			for (int n = spaces * (gap + 1) / gaps - spaces * gap / gaps; n > 0; n--)
				page_add(page, col++, row, CELL_EMPTY);
			col = set_word(&setter, page, col, row);
		}
	}
}
