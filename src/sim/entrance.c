#include "sim/entrance.h"

#include "base/random.h"

#define LAST_CALL 0.88 /* the progress from which the absent come by themselves */
#define LANDING 0.75   /* the part of a flight after which it takes its own colour and shape */

struct passenger {
	struct vec from, bend;
	int ticks;
};

LETTER_STATE(passenger)

double entrance_lot(size_t cell, int which)
{
	return (double)(hash_number(cell * 8 + (size_t)which + 1) >> 40) / (1 << 24);
}

struct vec entrance_place(const struct world *world, size_t cell)
{
	struct cell_box box = world->page.box;
	int cols = world->page.grid.cols;

	return (struct vec){((int)cell % cols - box.first_col + 0.5) /
	                            (box.last_col - box.first_col + 1),
	                    (floor((double)cell / cols) - box.first_row + 0.5) /
	                            (box.last_row - box.first_row + 1)};
}

void entrance_reveal(struct world *world, size_t cell, int role)
{
	if (!letters_admit(&world->letters, cell) || page_is_paper(&world->page, cell))
		return;
	struct letter *letter = letters_wake(&world->letters, cell);

	letter->fade = letter->crumbled = 0.6F;
	letter->tint = 1;
	letter->role = (uint8_t)role;
}

void entrance_reveal_within(struct world *world, struct circle brush, int role)
{
	struct cell_box box = cells_near(&world->page, brush.at, brush.at, brush.radius);

	for (int row = box.first_row; row <= box.last_row; row++)
		for (int col = box.first_col; col <= box.last_col; col++)
			if (circle_holds(&brush, cell_centre(col, row)))
				entrance_reveal(world, grid_index(&world->page.grid, col, row),
				                role);
}

void entrance_launch(struct world *world, size_t cell, struct flight flight)
{
	struct letters *letters = &world->letters;
	size_t holder = letters->holder;

	if (!letters_admit(letters, cell) || page_is_paper(&world->page, cell))
		return;
	letters->holder = letters_scene_holder(letters);
	struct letter *letter = letters_take(letters, cell, GRIP_FIRM);

	letters->holder = holder;
	letter->at = flight.from;
	letter->role = (uint8_t)flight.role;
	*passenger_of(letter) =
		(struct passenger){flight.from, flight.bend,
	                           max_int(round_int(flight.share * world->entrance_ticks), 1)};
}

static void fly(struct world *world, struct letter *letter)
{
	const struct passenger *passenger = passenger_of(letter);
	double time = lesser((double)++letter->timer / passenger->ticks, 1);
	double part = 1 - (1 - time) * (1 - time);
	struct vec to = vec_between(vec_between(passenger->from, passenger->bend, part),
	                            vec_between(passenger->bend, letter->home, part), part);

	letter->velocity = vec_sub(to, letter->at);
	letter->tint = (float)(1 - smoothstep(time / LANDING * 1.2 - 0.3));
	letter->crumbled = (float)(1 - smoothstep((time - LANDING) / (1 - LANDING)));
	if (time < 1)
		return;
	letter->at = letter->home;
	letter->velocity = (struct vec){0, 0};
	letters_drop(&world->letters, letter);
}

void entrance_begin(struct world *world, int ticks)
{
	world->entrance_ticks = ticks;
	world->is_entering = true;
	letters_withhold(&world->letters);
}

void entrance_step(struct world *world)
{
	struct letters *letters = &world->letters;
	double lateness = (entrance_progress(world) - LAST_CALL) / (1 - LAST_CALL);

	world->is_entering = lateness < 1;
	FOR_EACH_ABSENT (cell, world)
		if (entrance_lot(cell, 0) < lateness)
			entrance_reveal(world, cell, ROLE_LIGHT);
	letters->holder = letters_scene_holder(letters);
	FOR_EACH_HELD (cell, letters) {
		fly(world, &letters->bodies[cell]);
		world->is_entering = true;
	}
}
