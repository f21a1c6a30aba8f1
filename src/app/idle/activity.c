#include "app/idle/activity.h"

#include <string.h>
#include <utf8proc.h>

#include "base/limits.h"
#include "base/maths.h"

void activity_free(struct activity *activity)
{
	rows_free(&activity->rows);
}

static uint32_t glyph_at(const struct line *line, int col)
{
	return col >= 0 && col < line->stored ? line->cells[col].glyph : ' ';
}

static bool is_digit_at(const struct line *line, int col)
{
	return glyph_at(line, col) >= '0' && glyph_at(line, col) <= '9';
}

/* Whether a colon is there, with one or two digits before it and two after. */
static bool is_clock_colon(const struct line *line, int col)
{
	return glyph_at(line, col) == ':' && is_digit_at(line, col - 1) &&
	       !(is_digit_at(line, col - 2) && is_digit_at(line, col - 3)) &&
	       is_digit_at(line, col + 1) && is_digit_at(line, col + 2) &&
	       !is_digit_at(line, col + 3);
}

/* Whether a cell is a digit of a time such as 9:41 or 12:34:56, or the blank before the first. */
static bool is_in_clock(const struct line *line, int col)
{
	bool is_digit = is_digit_at(line, col);

	if (is_clock_colon(line, col + 2))
		return is_digit || glyph_at(line, col) == ' ';
	return is_digit && (is_clock_colon(line, col + 1) || is_clock_colon(line, col - 1) ||
	                    is_clock_colon(line, col - 2));
}

static bool line_has_changed(const struct line *old, const struct line *now)
{
	for (int col = 0; col < max_int(old->stored, now->stored); col++)
		if (!cell_equal(line_cell(old, col), line_cell(now, col)) &&
		    !(is_in_clock(old, col) && is_in_clock(now, col)))
			return true;
	return old->rest_pen != now->rest_pen;
}

bool activity_look(struct activity *activity, const struct console_state *screen)
{
	const struct rows *rows = screen->rows;
	bool is_resized = activity->rows.cols != rows->cols || activity->rows.count != rows->count;

	/* Lines that are all alike can scroll past without changing a cell. */
	bool has_changed = is_resized || activity->scrolls != screen->scrolls ||
	                   activity->cursor_row != screen->cursor.row ||
	                   activity->on_alternate != screen->on_alternate;

	if (is_resized)
		rows_crop(&activity->rows, rows, rows->cols, rows->count, 0);
	for (int row = 0; row < rows->count; row++) {
		has_changed = has_changed ||
		              line_has_changed(activity->rows.lines[row], rows->lines[row]);
		line_copy(activity->rows.lines[row], rows->lines[row]);
	}
	activity->scrolls = screen->scrolls;
	activity->cursor_row = screen->cursor.row;
	activity->on_alternate = screen->on_alternate;
	return has_changed;
}

/* Where the prompt ends, before any blanks and the stars that stand for what has been typed. */
static int end_of_prompt(const struct line *line, int col)
{
	enum { BULLET = 0x2022 };

	while (col > 0 && (glyph_at(line, col - 1) == ' ' || glyph_at(line, col - 1) == '*' ||
	                   glyph_at(line, col - 1) == BULLET))
		col--;
	return col;
}

bool activity_asks_secret(const struct console_state *screen)
{
	static const char *const words[] = {"passw",        "passphrase", "passcode", "pass phrase",
	                                    " pin ",        " pin:",      " code:",   " otp",
	                                    "mot de passe", "contraseña", "senha",    "hasło",
	                                    "wachtwoord",   "пароль",     "密码",     "パスワード",
	                                    "암호",         "[sudo]"};
	enum { WIDE_COLON_TAIL = GLYPH_TAIL | 0xff1a };
	const struct line *line = screen->rows->lines[screen->cursor.row];
	int end = end_of_prompt(line, screen->cursor.col);
	char text[4 * MAX_COLS + 2] = " ";
	char *at = text + 1;

	if (glyph_at(line, end - 1) != ':' && glyph_at(line, end - 1) != WIDE_COLON_TAIL)
		return false;
	for (int col = 0; col < end; col++)
		if ((glyph_at(line, col) & (GLYPH_CLUSTER | GLYPH_TAIL)) == 0)
			at += utf8proc_encode_char(
				utf8proc_tolower((int32_t)(glyph_at(line, col) & GLYPH_CODE)),
				(uint8_t *)at);
	for (size_t i = 0; i < COUNT_OF(words); i++)
		if (strstr(text, words[i]) != NULL)
			return true;
	return false;
}
