#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <locale.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/error.h"
#include "base/maths.h"
#include "baselines.h"
#include "bench.h"

static void play(const struct film *film, int fd, struct tape *tape)
{
	uint64_t pen = UINT64_MAX;
	int pair = 0;

	for (const struct change *change = film->changes; change < film->changes + film->count;
	     change++) {
		wchar_t glyph[] = {(wchar_t)change->cell.glyph, 0};
		cchar_t cell;

		if (change->row < 0) {
			refresh();
			if (tape != NULL)
				tape->ends[tape->frames++] = (size_t)lseek(fd, 0, SEEK_CUR);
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

/* Returns the seconds. Without a tape it writes to /dev/null, which costs it next to nothing. */
static double run(const struct film *film, struct tape *tape, int edits)
{
	FILE *out = tape != NULL ? tmpfile() : fopen("/dev/null", "w");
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
	idlok(stdscr, edits > 0);
	idcok(stdscr, edits > 1);
	refresh();
	double start = cpu_now();

	play(film, fileno(out), tape);
	double seconds = cpu_now() - start;

	if (tape != NULL) {
		size_t length = tape->ends[tape->frames - 1];

		tape->bytes.length =
			(size_t)pread(fileno(out), buffer_reserve(&tape->bytes, length), length, 0);
	}
	endwin();
	delscreen(screen);
	fclose(out);
	return seconds;
}

struct cost baseline_ncurses(const struct film *film)
{
	static struct tape tape;
	struct cost best = {INFINITY, INFINITY, INFINITY};

	if (setlocale(LC_CTYPE, "C.UTF-8") == NULL)
		error_fatal("the benchmark needs the locale C.UTF-8");
	for (int edits = 0; edits < 3; edits++) {
		run(film, &tape, edits);
		best = cost_least(best, tape_judge(&tape, film, run(film, NULL, edits)));
	}
	return best;
}
