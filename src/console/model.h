/* What the parts of the emulator share. Nothing outside this folder includes it. */
#ifndef MOTES_CONSOLE_MODEL_H
#define MOTES_CONSOLE_MODEL_H

#include "base/limits.h"
#include "base/maths.h"
#include "console/console.h"
#include "console/graphemes.h"

struct console {
	struct console_state state;
	struct console_options options;
	struct scanner scanner;
	struct rows screens[2]; /* the main one, and the alternate */
	struct saved_cursor last_explicit;
	bool tab_stops[MAX_COLS];
	bool lacks_alternate, has_used_alternate;

	/*
	 * We began at the top, but a real terminal's cursor may have been lower. Nothing has told
	 * yet, and nothing has been placed by its row number.
	 */
	bool may_start_lower;

	struct grapheme last; /* that was printed */
	struct cursor last_at;
	bool follows_last;     /* nothing has moved the cursor since */
	bool overstrikes;      /* the next character, if it lands on the last */
	bool is_edited;        /* by cursor moves, so backspaces are no overstrike */
	bool has_backed_twice; /* at the last backspace, over a wide letter */
};

/* printing.c: characters. */
void print_ascii(struct console *console, const uint8_t *ascii, size_t length);
void print_code(struct console *console, int32_t code);
void print_again(struct console *console, int count);
void print_backspace(struct console *console);

/* moves.c: the cursor, the margins and the two screens. */
void move_to(struct console *console, struct cursor at);
void move_to_address(struct console *console, int col, int row);
void move_by(struct console *console, int right, int down);
void move_to_line_start(struct console *console);
void move_by_tabs(struct console *console, int count);
void move_by_line(struct console *console, int down);
void set_margins(struct console *console, struct area margins);
void save_cursor(struct console *console, bool is_explicit);
void restore_cursor(struct console *console, bool is_explicit);
void doubt_restored_pen(struct console *console);
void use_screen(struct console *console, bool alternate);

/* editing.c: erasing, and moving what is on the screen. */
void erase_in_display(struct console *console, int how);
void erase_in_row(struct console *console, int how);
void erase_cells(struct console *console, int count);
void clear_screen(struct console *console);
void forget_screen(struct console *console);
void delete_cells(struct console *console, int count);
void delete_lines(struct console *console, int count);
void scroll_up(struct console *console, int count);
void fill_rectangle(struct console *console, struct area area, uint32_t glyph);

/* sequences.c: what each control and sequence does. */
void obey(struct console *console, const struct piece *piece);
void reset_modes(struct console *console);

static inline struct area whole_screen(const struct console *console)
{
	return (struct area){0, console->state.rows->cols, 0, console->state.rows->count};
}

static inline struct line *cursor_line(const struct console *console)
{
	return console->state.rows->lines[console->state.cursor.row];
}

static inline bool has_mode(const struct console *console, enum mode mode)
{
	return modes_has(&console->state.modes, mode);
}

/* For what real terminals do in different ways. */
static inline void note_ambiguity(struct console *console)
{
	rows_distrust(console->state.rows, FIDELITY_PARTIAL);
}

#endif
