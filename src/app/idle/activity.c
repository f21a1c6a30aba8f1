#include "app/idle/activity.h"

#include <string.h>
#include <utf8proc.h>

#include "base/environment.h"
#include "base/maths.h"
#include "base/option.h"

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

bool activity_update(struct activity *activity, const struct console_state *screen)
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

/* Adds the text before the cursor in lower case, from the start of its line, however that wraps. */
static void add_prompt(const struct console_state *screen, struct buffer *out)
{
	int row = screen->cursor.row;

	while (row > 0 && screen->rows->lines[row - 1]->wraps)
		row--;
	for (; row <= screen->cursor.row; row++) {
		for (int col = 0;
		     col < (row < screen->cursor.row ? screen->rows->cols : screen->cursor.col);
		     col++) {
			uint32_t glyph = glyph_at(screen->rows->lines[row], col);

			if ((glyph & (GLYPH_CLUSTER | GLYPH_TAIL)) == 0)
				out->length += (size_t)utf8proc_encode_char(
					utf8proc_tolower((int32_t)(glyph & GLYPH_CODE)),
					(uint8_t *)buffer_reserve(out, GLYPH_MAX_BYTES));
		}
	}
}

/* After the colon there may be a hint in brackets, and marks that stand for what has been typed. */
static bool ends_in_colon(const char *prompt)
{
	for (const char *at = prompt; *at != '\0'; at++) {
		if (!starts_with_any(at, WORDS(":", "：")))
			continue;
		const char *rest = at + strspn(at, ":： ");

		if (*rest == '(' && strchr(rest, ')') != NULL)
			rest = strchr(rest, ')') + 1;
		if (rest[strspn(rest, " *•●")] == '\0')
			return true;
	}
	return false;
}

bool activity_asks_secret(const struct console_state *screen)
{
	static const char *const words[] = {
		"passw",      "passphrase",   "passcode",   "pass phrase", " pin ",
		" pin:",      " code:",       " otp",       "token",       "secret",
		"[sudo]",     "mot de passe", "contraseña", "senha",       "hasło",
		"wachtwoord", "пароль",       "密码",       "パスワード",  "암호"};
	struct buffer prompt = {0};
	bool has_word = false;

	buffer_add_text(&prompt, " ");
	add_prompt(screen, &prompt);
	for (size_t i = 0; i < COUNT_OF(words); i++)
		has_word = has_word || strstr(buffer_text(&prompt), words[i]) != NULL;
	bool asks = has_word && ends_in_colon(buffer_text(&prompt));

	buffer_free(&prompt);
	return asks;
}
