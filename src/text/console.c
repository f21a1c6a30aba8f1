#include "text/console.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/limits.h"
#include "base/maths.h"
#include "text/pens.h"
#include "text/skim.h"

enum { COMMAND_SIZE = 32 };
enum { INSERT_MODE = 4, ORIGIN_MODE = 6, WRAP_MODE = 7, NEWLINE_MODE = 20 };

static void note_scroll(void *context, const struct line *leaving)
{
	struct console *console = context;

	bool is_deleted =
		console->scanner.piece.type == PIECE_CSI && console->scanner.piece.final == 'M';

	if (is_deleted || console->on_alternate || console_is_full(console))
		return;
	if (console->on_scroll != NULL)
		console->on_scroll(console->context, leaving);
	console->scrolled++;
	console->scrolled_since_clear++;
}

struct console *console_open(int cols, int rows, enum line_ends line_ends,
                             struct clusters *clusters)
{
	struct console *console = xcalloc(1, sizeof *console);

	console->line_ends = line_ends;
	console->scanner.strings_span_lines = line_ends == ENDS_AS_SENT;
	console->is_edited = line_ends == ENDS_AS_SENT;
	console->printer = (struct printer){.rows = console->screens,
	                                    .clusters = clusters,
	                                    .on_scroll = note_scroll,
	                                    .context = console};
	rows_resize(console->screens, cols, rows, 0);
	printer_reset(&console->printer);
	return console;
}

void console_close(struct console *console)
{
	if (console == NULL)
		return;
	printer_free(&console->printer);
	rows_free(&console->screens[0]);
	rows_free(&console->screens[1]);
	free(console);
}

static void send_csi(struct console *console, const char *leader, int first, int second, char final)
{
	char command[COMMAND_SIZE];

	snprintf(command, sizeof command, "\033[%s%.0d%s%.0d%c", leader,
	         min_int(first, MAX_COLS + 1), second > 0 ? ";" : "", min_int(second, MAX_COLS + 1),
	         final);
	printer_command(&console->printer, command);
}

static void move_to(struct console *console, struct cursor at)
{
	send_csi(console, "", modes_address_of(&console->modes, at.row), at.col + 1, 'H');
}

/* Ours, since libvterm's copy of the cursor can be left outside a screen that shrinks. */
static void save_or_restore(struct console *console, bool saves)
{
	struct saved_cursor *saved = &console->saved[console->on_alternate];

	if (saves) {
		*saved = (struct saved_cursor){printer_cursor(&console->printer),
		                               console->printer.pen, console->modes.charsets[0],
		                               true};
		return;
	}
	move_to(console, saved->at);
	console->printer.pen = saved->pen;
	console->modes.charsets[0] = saved->charset;
	printer_command(&console->printer, saved->charset == '0' ? "\033(0" : "\033(B");
	saved->is_pending = false;
}

static void use_screen(struct console *console, bool alternate)
{
	const struct rows *main_rows = console->screens;

	if (alternate && !console->on_alternate)
		rows_resize(&console->screens[1], main_rows->cols, main_rows->count, MAX_ROWS);
	console->on_alternate = alternate;
	console->printer.rows = &console->screens[alternate];
	console->printer.follows_last = false;
}

static void set_mode(struct console *console, char leader, int number, bool on)
{
	bool saves = number == 1048 || (number == 1049 && on != console->on_alternate);

	if (leader == 0 && (number == INSERT_MODE || number == NEWLINE_MODE))
		send_csi(console, "", number, 0, on ? 'h' : 'l');
	if (leader != '?')
		return;
	if (number == ORIGIN_MODE || number == WRAP_MODE)
		send_csi(console, "?", number, 0, on ? 'h' : 'l');
	if (saves && on)
		save_or_restore(console, true);
	if (number == 47 || number == 1047 || number == 1049)
		use_screen(console, on);
	if (saves && !on)
		save_or_restore(console, false);
}

/* As tput init does. The cursor stays. */
static void reset_softly(struct console *console)
{
	struct cursor at = printer_cursor(&console->printer);

	console->modes = modes_after_soft_reset(console->modes);
	console->printer.pen = 0;
	printer_command(&console->printer, "\033[r\033[4l\033[?6l\033[?7h\033(B\017");
	move_to(console, at);
}

static void note_erase(struct console *console, int how)
{
	struct cursor at = printer_cursor(&console->printer);

	if (!console->on_alternate && (how == 2 || (how == 0 && at.col + at.row == 0)))
		console->scrolled_since_clear = 0;
}

static void take_csi(struct console *console, const struct piece *piece)
{
	const struct parameters *list = &piece->parameters;
	char final = piece->final;

	if (final == 'p' && piece->intermediate == '!')
		reset_softly(console);
	if (piece->intermediate != 0)
		return;
	for (int i = 0; (final == 'h' || final == 'l') && i < list->count; i++)
		set_mode(console, piece->leader, list->values[i], final == 'h');
	console->is_edited = console->is_edited || (final != 'm' && final != 'K');
	if (final == 0 || piece->leader != 0)
		return;
	if (final == 'J')
		note_erase(console, list->values[0]);
	if (final == 'm')
		console->printer.pen = pen_after_sgr(console->printer.pen, list);
	else if (final == 'b')
		printer_repeat(&console->printer, max_int(list->values[0], 1));
	else if (final == 's' || final == 'u')
		save_or_restore(console, final == 's');
	else if (strchr("Hfr", final) != NULL)
		send_csi(console, "", list->values[0], list->count > 1 ? list->values[1] : 0,
		         final);
	else if (strchr("@ABCDEFGIJKLMPSTXZ`adeg", final) != NULL)
		send_csi(console, "", list->values[0], 0, final);
}

static void take_escape(struct console *console, const struct piece *piece)
{
	char final = piece->final;

	if (piece->intermediate == '(' || piece->intermediate == ')') {
		printer_command(&console->printer,
		                (char[]){ESC, piece->intermediate, final == '0' ? '0' : 'B', '\0'});
	} else if (piece->intermediate != 0) {
		return;
	} else if (final == '7' || final == '8') {
		save_or_restore(console, final == '7');
	} else if (strchr("DEHM", final) != NULL) {
		printer_command(&console->printer, (char[]){ESC, final, '\0'});
	} else if (final == 'c') {
		use_screen(console, false);
		console->printer.pen = 0;
		console->modes = (struct modes){0};
		console->scrolled_since_clear = 0;
		printer_reset(&console->printer);
		printer_command(&console->printer, "\033[2J");
	}
}

/*
 * man backs over a wide letter in one step or two, and over one in the last column as over any
 * other.
 */
static void back_up(struct console *console)
{
	struct printer *printer = &console->printer;
	bool strikes = printer->follows_last && !console->is_edited;

	if (strikes)
		move_to(console, printer->last_at);
	else if (!console->has_backed_twice)
		printer_command(printer, "\b");
	printer->overstrikes = strikes || console->has_backed_twice;
	console->has_backed_twice = strikes && printer->last.width == 2;
}

static void take_control(struct console *console, char control)
{
	bool ends_line = console->line_ends == ENDS_IN_CR
	                         ? control == '\r'
	                         : control == '\n' && console->line_ends == ENDS_IN_LF;

	console->has_rung = console->has_rung || control == BEL;
	console->has_backed_twice = console->has_backed_twice && console->printer.overstrikes;
	if (control == '\b')
		back_up(console);
	else if (control >= '\t' && control <= '\017')
		printer_command(&console->printer, ends_line ? "\r\n" : (char[]){control, '\0'});
}

static void take_piece(struct console *console, const struct piece *piece)
{
	switch (piece->type) {
	case PIECE_ASCII:
		printer_put_ascii(&console->printer, piece->ascii, piece->length);
		return;
	case PIECE_CODE:
	case PIECE_BAD:
		printer_put_code(&console->printer,
		                 piece->type == PIECE_BAD ? REPLACEMENT : piece->code);
		return;
	case PIECE_CONTROL:
		take_control(console, (char)piece->code);
		break;
	case PIECE_ESCAPE:
		take_escape(console, piece);
		break;
	case PIECE_CSI:
		take_csi(console, piece);
		break;
	case PIECE_STRING:
		console->has_picture = console->has_picture || piece_is_picture(piece);
		break;
	}
	modes_note(&console->modes, piece);
	console->has_asked = console->has_asked || piece_is_query(piece);
}

/* Only the pen outlasts plain lines that scroll straight off the screen. */
static void skip_lines(struct console *console, const uint8_t **at, const uint8_t *end)
{
	struct skimmed skimmed = skim(*at, end, console_rows(console)->count, console->printer.pen);

	console->printer.pen = skimmed.pen;
	console->has_rung = console->has_rung || skimmed.has_bell;
	*at = skimmed.resume;
}

void console_feed(struct console *console, const char *bytes, size_t length)
{
	const uint8_t *start = (const uint8_t *)bytes;
	const uint8_t *at = start;
	const uint8_t *skims_at = start;
	struct scanner *scanner = &console->scanner;

	while (length > 0 && !console_is_full(console) &&
	       scanner_next(scanner, &at, start + length)) {
		take_piece(console, &scanner->piece);
		if (scanner->piece.type == PIECE_BAD && console->bad_at == 0)
			console->bad_at = console->taken + (size_t)(at - start);
		if (at >= skims_at && console->on_scroll == NULL && scanner->state == SCAN_GROUND) {
			size_t left = (size_t)(start + length - at);

			skims_at = at + (left < SKIM_SPAN ? left : SKIM_SPAN);
			skip_lines(console, &at, skims_at);
		}
	}
	console->taken += length;
}

void console_stop_wrapping(struct console *console)
{
	set_mode(console, '?', WRAP_MODE, false);
}

void console_finish(struct console *console)
{
	if (console->scanner.state == SCAN_UTF8 || console->scanner.state == SCAN_STRING)
		console_feed(console, "\030", 1);
}

void console_resize(struct console *console, int cols, int rows)
{
	struct cursor at = printer_cursor(&console->printer);
	struct cursor *main_at = console->on_alternate ? &console->saved[0].at : &at;
	int lost = max_int(main_at->row + 1 - rows, 0);
	struct buffer modes = {0};

	rows_resize(&console->screens[0], cols, rows, lost);
	if (console->on_alternate)
		rows_resize(&console->screens[1], cols, rows, 0);
	main_at->row -= lost;
	console->scrolled += lost;
	console->modes.top = console->modes.bottom = 0;
	/* A new libvterm is safer than a resized one. Ours may be in the middle of a sequence. */
	struct scanner scanner = console->scanner;

	console->scanner = (struct scanner){0};
	printer_reset(&console->printer);
	modes_add_enter(&console->modes, &modes);
	console_feed(console, modes.data, modes.length);
	console->scanner = scanner;
	move_to(console, at);
	buffer_free(&modes);
}
