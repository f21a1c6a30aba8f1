#include "sim/letters.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "sim/matter.h"

#define DRAG 0.95
/* A hole that opens and shuts in time with their springs would pump letters up without end. */
#define TOP_SPEED 1000.0
#define WEAR 0.03f /* a tick */

void letters_init(struct letters *letters, const struct page *page, size_t holders)
{
	size_t area = grid_area(&page->grid);
	size_t words = bits_words(area);

	*letters = (struct letters){
		.page = page,
		.area = area,
		/* Not cleared, so that memory is touched only for those that wake. */
		.bodies = xreallocarray(NULL, area, sizeof *letters->bodies),
		.asleep = xcalloc(words, sizeof *letters->asleep),
		.awake = xcalloc(words, sizeof *letters->awake),
		.absent = xcalloc(words, sizeof *letters->absent),
		.held = xcalloc(words * holders, sizeof *letters->held),
		.holders = holders,
		.moved = true,
	};
	for (size_t i = 0; i < page->count; i++)
		bits_add(letters->asleep, page->homes[i]);
}

void letters_free(struct letters *letters)
{
	free(letters->bodies);
	free(letters->asleep);
	free(letters->awake);
	free(letters->absent);
	free(letters->held);
	free(letters->occupants);
}

static uint64_t *held_by(const struct letters *letters, size_t holder)
{
	return letters->held + holder * bits_words(letters->area);
}

struct letter *letters_wake(struct letters *letters, size_t cell)
{
	struct letter *letter = &letters->bodies[cell];

	if (!bits_has(letters->asleep, cell))
		return bits_has(letters->awake, cell) ? letter : NULL;
	struct vec home = page_centre(letters->page, cell);

	bits_remove(letters->asleep, cell);
	bits_add(letters->awake, cell);
	letters->awake_count++;
	*letter = (struct letter){.home = home, .at = home, .cell = (uint32_t)cell};
	return letter;
}

void letters_withhold(struct letters *letters)
{
	uint64_t *none = letters->absent;

	letters->absent = letters->asleep;
	letters->asleep = none;
}

bool letters_admit(struct letters *letters, size_t cell)
{
	if (!bits_has(letters->absent, cell))
		return false;
	bits_remove(letters->absent, cell);
	bits_add(letters->asleep, cell);
	letters->moved = true;
	return true;
}

void letters_wake_near(struct letters *letters, struct vec at, double radius)
{
	struct cell_box box = cells_near(letters->page, at, at, radius);

	for (int row = box.first_row; row <= box.last_row; row++) {
		double rise = cell_centre(0, row).y - at.y;
		struct cell_box span = cells_near(letters->page, at, at,
		                                  sqrt(greater(radius * radius - rise * rise, 0)));
		size_t start = grid_index(&letters->page->grid, 0, row);
		size_t end = start + (size_t)max_int(span.last_col + 1, 0);

		for (size_t cell = bits_next(letters->asleep, start + (size_t)span.first_col, end);
		     cell < end; cell = bits_next(letters->asleep, cell + 1, end))
			letters_wake(letters, cell);
	}
}

static void carry_over(struct letters *letters, const struct letter *before, size_t cell)
{
	struct letter *letter = letters_wake(letters, cell);

	if (letter == NULL)
		return;
	struct vec home = letter->home;

	*letter = *before;
	letter->home = home;
	letter->cell = (uint32_t)cell;
	if (letter->grip != GRIP_NONE)
		bits_add(held_by(letters, letter->holder), cell);
}

void letters_follow(struct letters *letters, const struct page *old)
{
	const struct page *page = letters->page;
	struct letters before = *letters;
	int64_t shift = (page->grid.scrolled - old->grid.scrolled) * page->grid.cols;

	letters_init(letters, page, before.holders);
	if (page->grid.cols == old->grid.cols) {
		BITS_FOR_EACH (cell, before.awake, before.area)
			if ((int64_t)cell >= shift &&
			    (int64_t)cell - shift < (int64_t)letters->area)
				carry_over(letters, &before.bodies[cell],
				           (size_t)((int64_t)cell - shift));
	} else {
		for (size_t i = 0; i < page->count && i < old->count; i++)
			if (bits_has(before.awake, old->homes[i]))
				carry_over(letters, &before.bodies[old->homes[i]], page->homes[i]);
	}
	/*
	 * While they are coming in, what is new waits its turn too. After a resize all are there.
	 */
	if (letters->area == before.area &&
	    bits_next(before.absent, 0, before.area) < before.area) {
		BITS_FOR_EACH (cell, letters->asleep, letters->area) {
			if (!bits_has(before.asleep, cell)) {
				bits_remove(letters->asleep, cell);
				bits_add(letters->absent, cell);
			}
		}
	}
	letters_free(&before);
}

struct letter *letters_take(struct letters *letters, size_t cell, enum grip grip)
{
	struct letter *letter = &letters->bodies[cell];

	if (bits_has(letters->awake, cell) &&
	    grip <= (letter->grip != GRIP_NONE ? letter->grip : GRIP_FIRM))
		return NULL;
	if (letters_wake(letters, cell) == NULL)
		return NULL;
	letters_drop(letters, letter);
	*letter = (struct letter){.home = letter->home,
	                          .at = letter->at,
	                          .velocity = letter->velocity,
	                          .cell = letter->cell,
	                          .grip = (uint8_t)grip,
	                          .holder = (uint8_t)letters->holder};
	bits_add(letters_held(letters), cell);
	return letter;
}

void letters_drop(struct letters *letters, struct letter *letter)
{
	bits_remove(held_by(letters, letter->holder), letter->cell);
	letter->grip = GRIP_NONE;
}

struct letter *letters_mine(const struct letters *letters, size_t cell)
{
	return cell < letters->area && bits_has(letters_held(letters), cell)
	               ? &letters->bodies[cell]
	               : NULL;
}

static void occupy(struct letters *letters, size_t home, size_t cell)
{
	if (!page_has_glyph(letters->page, home))
		return;
	letters->occupants[cell] = (uint32_t)home + 1;
	if ((letters->page->grid.cells[home].glyph & GLYPH_WIDE) && cell + 1 < letters->area)
		letters->occupants[cell + 1] = (uint32_t)home + 1;
}

static void find_occupants(struct letters *letters)
{
	size_t cell;

	if (letters->occupants == NULL)
		letters->occupants = xcalloc(letters->area, sizeof *letters->occupants);
	memset(letters->occupants, 0, letters->area * sizeof *letters->occupants);
	BITS_FOR_EACH (home, letters->asleep, letters->area)
		occupy(letters, home, home);
	BITS_FOR_EACH (home, letters->awake, letters->area)
		if (letters->bodies[home].fade < 1 &&
		    page_find(letters->page, letters->bodies[home].at, &cell))
			occupy(letters, home, cell);
	letters->moved = false;
}

bool letters_find(struct letters *letters, int col, int row, size_t *home)
{
	const struct grid *grid = &letters->page->grid;

	if (col < 0 || row < 0 || col >= grid->cols || row >= grid->rows)
		return false;
	if (letters->moved)
		find_occupants(letters);
	uint32_t occupant = letters->occupants[grid_index(grid, col, row)];

	*home = (size_t)occupant - 1;
	return occupant != 0;
}

bool letters_stand(const struct letters *letters, size_t cell)
{
	const struct letter *body = &letters->bodies[cell];

	return page_is_solid(letters->page, cell) &&
	       (bits_has(letters->asleep, cell) ||
	        (bits_has(letters->awake, cell) && body->fade < 1 &&
	         vec_length(vec_sub(body->at, body->home)) < DOT_SIZE));
}

static bool is_in_matter(const struct letters *letters, struct vec at)
{
	size_t cell;

	return page_find(letters->page, at, &cell) && letters_stand(letters, cell) &&
	       (page_outline(letters->page, cell) >>
	                sample_at((int)(at.x / SAMPLE_SIZE), (int)(at.y / SAMPLE_SIZE)) &
	        1);
}

bool letters_stop(struct letters *letters, struct vec at, double *top)
{
	int col = floor_int(at.x / CELL_WIDTH);
	int row = floor_int(at.y / CELL_HEIGHT);
	size_t home;

	if (is_in_matter(letters, at)) {
		/*
		 * What is further in than it could have fallen has come from the side, or in front.
		 */
		for (int y = floor_int(at.y / SAMPLE_SIZE) * SAMPLE_SIZE;
		     y > greater(at.y - 2 * CELL_HEIGHT, 0); y -= SAMPLE_SIZE) {
			*top = y;
			if (!is_in_matter(letters, (struct vec){at.x, y - 1}))
				return true;
		}
		return false;
	}
	*top = row * CELL_HEIGHT;
	return row > 0 && letters_solid(letters, col, row) &&
	       !letters_find(letters, col, row - 1, &home);
}

void letters_take_near(struct letters *letters, struct vec at, double radius, enum grip grip)
{
	struct cell_box box = cells_near(letters->page, at, at, radius);
	size_t home;

	for (int row = box.first_row; row <= box.last_row; row++)
		for (int col = box.first_col; col <= box.last_col; col++)
			if (vec_length(vec_sub(cell_centre(col, row), at)) < radius &&
			    letters_find(letters, col, row, &home))
				letters_take(letters, home, grip);
}

/* Returns false once it is there. */
static inline bool head_home(struct letter *letter)
{
	struct vec toward = vec_sub(letter->home, letter->at);
	double square = vec_dot(toward, toward);

	if (letter->springy ? square <= 1
	                    : square + 16 * vec_dot(letter->velocity, letter->velocity) <= 9) {
		letter->at = letter->home;
		letter->velocity = (struct vec){0, 0};
		return false;
	}
	if (letter->springy)
		letter->velocity = vec_add(letter->velocity, vec_scale(toward, 0.1));
	else
		letter->velocity = vec_add(vec_scale(letter->velocity, 0.92),
		                           vec_limit(vec_scale(toward, 0.006), 1));
	return true;
}

bool letter_move(struct letter *letter, bool adrift)
{
	if (letter->grip == GRIP_NONE) {
		letter->tint = letter->tint > WEAR ? letter->tint - WEAR : 0;
		letter->fade = letter->fade > WEAR ? letter->fade - WEAR : 0;
		letter->crumbled = letter->crumbled > WEAR ? letter->crumbled - WEAR : 0;
		if (!adrift && !head_home(letter))
			return letter->tint + letter->fade + letter->crumbled > 0;
	}
	letter->at = vec_add(letter->at, letter->velocity);
	letter->velocity = vec_limit(vec_scale(letter->velocity, DRAG), TOP_SPEED);
	/* Left alone, speeds decay into denormal numbers, which are very slow. */
	if (vec_dot(letter->velocity, letter->velocity) < 1e-18)
		letter->velocity = (struct vec){0, 0};
	return true;
}

void letters_move(struct letters *letters)
{
	letters->moved = letters->moved || letters->awake_count > 0;
	BITS_FOR_EACH (cell, letters->awake, letters->awake_count > 0 ? letters->area : 0) {
		if (letter_move(&letters->bodies[cell], letters->adrift))
			continue;
		bits_remove(letters->awake, cell);
		bits_add(letters->asleep, cell);
		letters->awake_count--;
	}
	letters->adrift = false;
}

static inline void draw_letter(const struct letters *letters, const struct letter *letter,
                               struct canvas *canvas, double homeward)
{
	if (page_is_matter(letters->page, letter->cell)) {
		matter_draw(letters, letter, canvas, homeward);
		return;
	}
	paint tint =
		letter->tint > 0 ? paint_make(canvas_role(canvas, letter->role), letter->tint) : 0;

	canvas_place(canvas, letter->cell,
	             homeward > 0 ? vec_between(letter->at, letter->home, homeward) : letter->at,
	             tint, (int)(lesser(letter->fade, 1) * (1 - homeward) * OPAQUE));
}

void letters_lift(const struct letters *letters, struct canvas *canvas)
{
	BITS_FOR_EACH (cell, letters->absent, letters->area)
		canvas_lift(canvas, (uint32_t)cell);
	BITS_FOR_EACH (cell, letters->awake, letters->area)
		if (!page_is_matter(letters->page, cell) ||
		    !matter_is_settled(&letters->bodies[cell]))
			canvas_lift(canvas, (uint32_t)cell);
}

void letters_draw_free(const struct letters *letters, struct canvas *canvas, double homeward)
{
	BITS_FOR_EACH (cell, letters->awake, letters->area)
		if (letters->bodies[cell].grip == GRIP_NONE)
			draw_letter(letters, &letters->bodies[cell], canvas, homeward);
}

void letters_draw_held(const struct letters *letters, struct canvas *canvas, double homeward)
{
	FOR_EACH_HELD (cell, letters)
		draw_letter(letters, &letters->bodies[cell], canvas, homeward);
}
