#include "pages/content.h"

#include <limits.h>

#include "pages/art.h"
#include "pages/built_in.h"
#include "pages/picture_file.h"
#include "pages/typeset.h"

enum { CELLS_A_BIG_LETTER = 6 }; /* at the least */
enum { BANNER_CAPITAL = 4 * CELL_HEIGHT, BANNER_PICTURE_ROWS = 14 };

bool content_load(struct content *content, struct error *error)
{
	struct text *text = content->text;

	if (!text->is_picture)
		return true;
	if (!picture_file_decode(&text->bytes, &content->picture_storage, &content->picture, error))
		return error_prefix(error, "cannot show the picture '%s'", text->name);
	text_forget_picture(text);
	return true;
}

static struct vec in_units(struct extent cells)
{
	return (struct vec){cells.cols * CELL_WIDTH, cells.rows * CELL_HEIGHT};
}

static struct vec picture_size(const struct bitmap *picture, struct vec room)
{
	return vec_scale((struct vec){picture->width, picture->height},
	                 lesser(room.x / picture->width, room.y / picture->height));
}

/* Its corner is on a quadrant's, so that at least its first sides are sharp. */
static void draw_picture(const struct bitmap *picture, struct vec room, struct page *page)
{
	struct vec size = picture_size(picture, room);
	struct vec corner = {floor((room.x - size.x) / 2 / GRID_ACROSS + 0.5) * GRID_ACROSS,
	                     floor((room.y - size.y) / 2 / GRID_DOWN + 0.5) * GRID_DOWN};

	bitmap_draw(picture, corner, size, page);
	page->silhouette = bitmap_silhouette(picture);
}

static int last_line_of(struct lines_shown lines)
{
	int row = max_int(layout_extent(lines, INT_MAX).rows - 1, 0);

	while (row > 0 && layout_line(lines, row - 1)->wraps)
		row--;
	return row;
}

/* It has no lines if the text is not to be big, or cannot be. The caller frees the phrase. */
static struct layout set_big(struct content *content, struct extent room, struct phrase *phrase)
{
	struct text *text = content->text;

	if (!content->is_big || text->console_use == CONSOLE_SESSION)
		return (struct layout){0};
	struct lines_shown lines = text_lines(text, room.cols, room.rows);
	bool is_whole = content->shows_last_line || !text_overflows(text);
	bool is_read = is_whole && phrase_read(phrase, lines,
	                                       content->shows_last_line ? last_line_of(lines) : 0,
	                                       (size_t)(room.cols * room.rows / CELLS_A_BIG_LETTER),
	                                       &text->clusters, &content->lettering);

	if (phrase->missing != 0)
		content->missing = phrase->missing;
	return is_read ? typeset_fit(phrase, in_units(room),
	                             content->is_banner ? BANNER_CAPITAL : INT_MAX)
	               : (struct layout){0};
}

/* Returns whether it is in ordinary letters. */
static bool lay_out_text(struct content *content, struct page *page)
{
	struct extent room = {page->grid.cols, page->grid.rows};
	struct phrase phrase = {0};
	struct layout layout = set_big(content, room, &phrase);

	if (layout.lines > 0)
		typeset_draw(&phrase, &layout, vec_scale(in_units(room), 0.5), content->finish,
		             page);
	else
		text_lay_out(content->text, page);
	phrase_free(&phrase);
	return layout.lines == 0;
}

/* A text that grows or scrolls would change colour with its longest line. */
static struct dye dye_for(const struct content *content, const struct page *page)
{
	if (content->dye.last_col > 0)
		return content->dye;
	return content->text->follows ? (struct dye){.last_col = page->grid.cols - 1}
	                              : dye_across(page);
}

void content_lay_out(struct content *content, struct page *page, int cols, int rows,
                     enum page_need need)
{
	bool has_letters = false;

	page_init(page, cols, rows, &content->text->clusters);
	if (content->picture.pixels != NULL)
		draw_picture(&content->picture, in_units((struct extent){cols, rows}), page);
	else if (text_is_given(content->text))
		has_letters = lay_out_text(content, page);
	else if (need >= NEEDS_WORDMARK)
		built_in_fill(page, need == NEEDS_LETTERS, content->finish);
	if (has_letters && content->is_dyed)
		dye_page(page, dye_for(content, page));
	page_finish(page);
	content->has_letters = has_letters;
	if (has_letters)
		art_find(page);
}

struct extent content_measure(struct content *content, struct extent room)
{
	struct phrase phrase = {0};
	struct vec size;

	if (content->picture.pixels != NULL) {
		room.rows = min_int(room.rows, BANNER_PICTURE_ROWS);
		size = picture_size(&content->picture, in_units(room));
	} else {
		struct layout layout = set_big(content, room, &phrase);

		size = layout.lines > 0
		               ? vec_add(layout.extent, (struct vec){2 * CELL_WIDTH, CELL_HEIGHT})
		               : (struct vec){0, 0};
	}
	phrase_free(&phrase);
	return (struct extent){min_int(ceil_int(size.x / CELL_WIDTH), room.cols),
	                       min_int(ceil_int(size.y / CELL_HEIGHT), room.rows)};
}

void content_warn(const struct content *content)
{
	if (content->missing != 0)
		error_print(
			"warning: no font can draw U+%04X, so the text is not big; install one that can",
			(unsigned)content->missing);
}

void content_free(struct content *content)
{
	buffer_free(&content->picture_storage);
	lettering_close(&content->lettering);
}
