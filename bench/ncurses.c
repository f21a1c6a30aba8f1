#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <locale.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/error.h"
#include "base/maths.h"
#include "baselines.h"
#include "bench.h"

static void play(const struct film *film)
{
	uint64_t pen = UINT64_MAX;
	int pair = 0;

	for (const struct change *change = film->changes; change < film->changes + film->count;
	     change++) {
		wchar_t glyph[] = {(wchar_t)change->cell.glyph, 0};
		cchar_t cell;

		if (change->row < 0) {
			refresh();
			continue;
		}
		if (change->cell.pen != pen) {
			pen = change->cell.pen;
			pair = (pen & ~(uint64_t)ATTR_ALL) == 0
			               ? 0
			               : alloc_pair(pen_fg(pen), pen_bg(pen));
		}
		setcchar(&cell, glyph,
		         (pen & ATTR_BOLD ? A_BOLD : 0) | (pen & ATTR_REVERSE ? A_REVERSE : 0), 0,
		         &pair);
		mvadd_wchnstr(change->row, change->col, &cell, 1);
	}
}

static struct cost run(const struct film *film, FILE *out, bool scrolls)
{
	SCREEN *screen = newterm("xterm-256color", out, stdin);

	if (screen == NULL)
		error_fatal("ncurses cannot start");
	resize_term(film->rows, film->cols);
	start_color();
	use_default_colors();
	nonl();
	curs_set(0);
	typeahead(-1);
	leaveok(stdscr, TRUE);
	idlok(stdscr, scrolls);
	idcok(stdscr, scrolls);
	refresh();
	off_t first_byte = lseek(fileno(out), 0, SEEK_CUR);
	double start = cpu_now();

	play(film);
	struct cost cost = {.seconds = cpu_now() - start};

	cost.bytes = (double)(lseek(fileno(out), 0, SEEK_CUR) - first_byte);
	endwin();
	delscreen(screen);
	fclose(out);
	return cost;
}

struct cost baseline_ncurses(const struct film *film)
{
	struct cost best = {INFINITY, INFINITY};

	if (setlocale(LC_CTYPE, "C.UTF-8") == NULL)
		error_fatal("the benchmark needs the locale C.UTF-8");
	for (int scrolls = 0; scrolls <= 1; scrolls++) {
		best.bytes = lesser(best.bytes, run(film, tmpfile(), scrolls).bytes);
		/* Timed on /dev/null, so that writing costs it next to nothing. */
		best.seconds =
			lesser(best.seconds, run(film, fopen("/dev/null", "w"), scrolls).seconds);
	}
	return best;
}
