#include "film.h"

#include <stdlib.h>
#include <zlib.h>

#include "base/alloc.h"
#include "support/emulator.h"
#include "support/fixture.h"

enum { CHECK_EVERY = 100 };

static void add_change(struct film *film, struct change change)
{
	film->changes = xgrow(film->changes, &film->capacity, film->count + 1, sizeof change);
	film->changes[film->count++] = change;
}

struct film film_shoot(const char *text, const char *command)
{
	struct fixture *fixture = fixture_open(text, "%s", command);
	struct film film = {.cols = fixture->engine.scene->canvas.cols,
	                    .rows = fixture->engine.scene->canvas.rows};
	struct grid before = {0};

	grid_reset(&before, film.cols, film.rows);
	for (int i = 0; i < FILM_FRAMES; i++) {
		fixture_run(fixture, 1);
		const struct grid *frame = fixture_frame(fixture);

		for (int cell = 0; cell < film.cols * film.rows; cell++)
			if (!cell_equal(frame->cells[cell], before.cells[cell]))
				add_change(&film, (struct change){(int16_t)(cell % film.cols),
				                                  (int16_t)(cell / film.cols),
				                                  frame->cells[cell]});
		add_change(&film, (struct change){.row = -1});
		grid_copy(&before, frame);
	}
	grid_free(&before);
	fixture_close(fixture);
	return film;
}

/* As ssh -C does: one stream at level 6, flushed after each write. */
static double deflated_size(const struct tape *tape)
{
	static uint8_t out[MEBIBYTE];
	z_stream stream = {.next_in = (uint8_t *)tape->bytes.data};

	deflateInit(&stream, 6);
	for (int i = 0; i < tape->frames; i++) {
		stream.avail_in = (uInt)(tape->ends[i] - stream.total_in);
		stream.next_out = out;
		stream.avail_out = sizeof out;
		deflate(&stream, Z_PARTIAL_FLUSH);
	}
	double size = (double)stream.total_out;

	deflateEnd(&stream);
	return size;
}

/* libvterm wraps early after a REP that ends beside the edge, so that of ASCII is spelt out. */
static void feed(struct emulator *emulator, const char *at, const char *end)
{
	for (const char *next = at + 1; (next = memchr(next, '\033', (size_t)(end - next))) != NULL;
	     next++) {
		char *final;
		long count = strtol(next + 2, &final, 10);

		if (next[1] != '[' || *final != 'b' || (next[-1] & 0x80))
			continue;
		emulator_feed(emulator, at, (size_t)(next - at));
		for (; count > 0; count--)
			emulator_feed(emulator, next - 1, 1);
		at = final + 1;
	}
	emulator_feed(emulator, at, (size_t)(end - at));
}

static size_t count_wrong(const struct tape *tape, const struct film *film)
{
	struct emulator *emulator = emulator_open(film->cols, film->rows);
	const struct change *change = film->changes;
	struct clusters clusters = {0};
	struct grid wanted = {0};
	struct grid shown = {0};
	size_t wrong = 0;

	grid_reset(&wanted, film->cols, film->rows);
	for (size_t i = 0, start = 0; i < FILM_FRAMES; start = tape->ends[i++], change++) {
		for (; change->row >= 0; change++)
			grid_row(&wanted, change->row)[change->col] = change->cell;
		if (tape->ends[i] > start)
			feed(emulator, tape->bytes.data + start, tape->bytes.data + tape->ends[i]);
		if ((i + 1) % CHECK_EVERY != 0)
			continue;
		emulator_read(emulator, &shown, &clusters);
		for (size_t cell = 0; cell < grid_area(&shown); cell++)
			wrong += !cell_equal(shown.cells[cell], wanted.cells[cell]);
	}
	emulator_close(emulator);
	clusters_free(&clusters);
	grid_free(&wanted);
	grid_free(&shown);
	return wrong;
}

struct cost tape_judge(struct tape *tape, const struct film *film, double seconds)
{
	struct cost cost = {(double)tape->bytes.length / FILM_FRAMES,
	                    deflated_size(tape) / FILM_FRAMES, seconds * 1e6 / FILM_FRAMES};
	buffer_text(&tape->bytes);
	size_t wrong = count_wrong(tape, film);

	buffer_free(&tape->bytes);
	tape->frames = 0;
	return wrong == 0 ? cost : (struct cost){INFINITY, INFINITY, INFINITY};
}

struct cost cost_least(struct cost a, struct cost b)
{
	return (struct cost){lesser(a.bytes, b.bytes), lesser(a.deflated, b.deflated),
	                     lesser(a.microseconds, b.microseconds)};
}
