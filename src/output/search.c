#include "output/search.h"

/* What is in flight must be erased again, and pays for that now. */
#define MOST_LATER_BYTES 12.0F

/*
 * Many fonts leave a gap above a glyph that inks the top of its cell, which shows from this
 * contrast.
 */
#define OPPOSITE_CONTRAST 50.0F
/* A glyph covers little of its cell, so its colour is matched with only this part of the care. */
#define GLYPH_INK_CARE 0.4F
/* But however dear the bytes, its ink is never further off than this. */
#define FURTHEST_INK 80.0F
/* A glyph with less contrast may be meant to be hidden, so it takes no pen but its own. */
#define HIDDEN_CONTRAST 12.0F

static inline float colour_bytes(const struct code *code)
{
	if (code->number >= PEN_RGB)
		return RGB_BYTES;
	return code->number >= BASIC_COLOURS ? PALETTE_BYTES : BASIC_BYTES;
}

static inline bool has_pen(const struct choice *choice, const struct choice *other)
{
	return other != NULL && other->ground == choice->ground &&
	       (choice->glyph == ' ' || other->ink == choice->ink || other->ink == NO_CODE);
}

static inline float bytes_in_order(const struct search *search, const struct choice *choice)
{
	const struct code *codes = search->book->codes;
	const struct choice *last = search->previous;
	float bytes = search->left != NULL ? 0 : MOVE_BYTES;

	if (last == NULL || last->ground != choice->ground)
		bytes += colour_bytes(&codes[choice->ground]);
	if (choice->glyph != ' ' && (last == NULL || last->ink != choice->ink))
		bytes += colour_bytes(&codes[choice->ink]);
	return bytes;
}

static inline ALWAYS_INLINE float bytes_of(const struct search *search, const struct choice *choice)
{
	const struct code *codes = search->book->codes;
	float bytes = (float)(1 + 2 * (choice->glyph >= 0x80) + (choice->glyph >= 0x10000));

	if (search->is_in_order)
		return bytes + bytes_in_order(search, choice);
	bool is_new_ground = !codes[choice->ground].is_ground;
	bool is_new_pen = choice->glyph != ' ' &&
	                  !codebook_has_pen(search->book, choice->ink, choice->ground);

	if (is_new_ground)
		bytes += colour_bytes(&codes[choice->ground]);
	if (is_new_pen)
		bytes += colour_bytes(&codes[choice->ink]);
	if (has_pen(choice, search->left))
		return bytes;
	return bytes + (has_pen(choice, search->previous) ? STEP_DOWN_BYTES : MOVE_BYTES);
}

/* `extra` is in bytes. */
static inline ALWAYS_INLINE void weigh(struct search *search, struct choice choice,
                                       struct form form, float extra)
{
	const struct code *codes = search->book->codes;
	floats ground = codes[choice.ground].value;
	float error = goal_error(&search->goal, form,
	                         choice.glyph == ' ' ? ground : codes[choice.ink].value, ground);

	if (error >= search->cost)
		return;
	float bytes = bytes_of(search, &choice);
	float cost = error + search->lambda * (bytes + extra);

	if (cost < search->cost) {
		search->best = choice;
		search->form = form;
		search->cost = cost;
		search->bytes = bytes;
	}
}

/* The terminal's own background is never swapped for a colour that we only think is like it. */
static inline bool may_lie_on(const struct search *search, uint32_t ground)
{
	return search->goal.inks.ground != OWN_BACKGROUND ||
	       search->book->codes[ground].number == OWN_BACKGROUND ||
	       (search->goal.kind == TARGET_FILL && search->goal.exact.glyph != ' ');
}

static inline ALWAYS_INLINE void try_space(struct search *search, uint32_t ground,
                                           uint32_t ink_in_hand)
{
	weigh(search, (struct choice){.glyph = ' ', .ink = ink_in_hand, .ground = ground},
	      (struct form){0}, 0);
}

/* Its best shape, either way round. */
static inline ALWAYS_INLINE void try_shape(struct search *search, uint32_t ink, uint32_t ground)
{
	const struct code *codes = search->book->codes;
	const struct shape *shape =
		&search->look->matcher.shapes[search->goal.target->pattern.shape];
	struct form form = form_of_pattern(&search->look->matcher, &search->goal.target->pattern);

	if (floats_sum((codes[ink].value - codes[ground].value) * search->goal.contrast) > 0)
		weigh(search, (struct choice){.glyph = shape->glyph, .ink = ink, .ground = ground},
		      form, 0);
	else if (shape->opposite != 0 && floats_sum(search->goal.contrast * search->goal.contrast) <
	                                         OPPOSITE_CONTRAST * OPPOSITE_CONTRAST)
		weigh(search,
		      (struct choice){.glyph = shape->opposite, .ink = ink, .ground = ground},
		      (struct form){1 - form.cover, form.variance, -form.covariance}, 0);
}

static inline void try_fill_with(struct search *search, const struct choice *neighbour)
{
	if (neighbour == NULL || neighbour->attrs != 0 || !may_lie_on(search, neighbour->ground))
		return;
	try_space(search, neighbour->ground, neighbour->ink);
	if (neighbour->ink == NO_CODE ||
	    search->book->codes[neighbour->ink].number == OWN_FOREGROUND)
		return;
	if (search->goal.target->pattern.shape != NO_SHAPE)
		try_shape(search, neighbour->ink, neighbour->ground);
	if (search->look->depth != 256 || search->look->matcher.count == 0 ||
	    search->goal.exact.glyph == ' ')
		return;
	for (uint32_t glyph = LIGHT_SHADE; glyph <= DARK_SHADE; glyph++)
		weigh(search,
		      (struct choice){
			      .glyph = glyph, .ink = neighbour->ink, .ground = neighbour->ground},
		      form_of_shade(glyph), 0);
}

static inline void try_own_shape(struct search *search)
{
	const struct goal *goal = &search->goal;
	float cover = search->look->matcher.covers[goal->target->pattern.shape];
	uint32_t inside = codebook_near(search->book, goal->inks.ink,
	                                goal->mean + goal->contrast * (1 - cover), 1);
	uint32_t outside = codebook_near(search->book, goal->inks.ground,
	                                 goal->mean - goal->contrast * cover, 1);

	if (inside == outside)
		return;
	try_shape(search, inside, outside);
	try_shape(search, outside, inside);
	if (search->left != NULL && search->left->ground != outside &&
	    search->left->ground != inside && goal->inks.ground != OWN_BACKGROUND &&
	    goal->inks.ink != OWN_BACKGROUND) {
		try_shape(search, inside, search->left->ground);
		try_shape(search, outside, search->left->ground);
	}
}

/* After the pen in hand has been tried: any other takes a move at least. */
static inline bool is_settled(const struct search *search)
{
	return search->cost <= search->lambda * (MOVE_BYTES + 2);
}

static inline void search_fill(struct search *search)
{
	const struct goal *goal = &search->goal;
	struct cell flat = goal->target->flat;
	struct pen_colours inks = pen_colours_of(flat.pen);

	try_fill_with(search, search->left);
	if (is_settled(search))
		return;
	if (search->previous != NULL && !has_pen(search->previous, search->left))
		try_fill_with(search, search->previous);
	uint32_t ground = codebook_near(search->book, inks.ground, goal->mean, 1);

	try_space(search, ground, NO_CODE);
	if (glyph_is_shade(flat.glyph)) {
		uint32_t ink = codebook_fixed(search->book, inks.ink);

		try_space(search, ink, NO_CODE);
		weigh(search, (struct choice){.glyph = flat.glyph, .ink = ink, .ground = ground},
		      form_of_shade(flat.glyph), 0);
		if (inks.ground != OWN_BACKGROUND) {
			uint32_t glyph = LIGHT_SHADE + DARK_SHADE - flat.glyph;

			weigh(search, (struct choice){.glyph = glyph, .ink = ground, .ground = ink},
			      form_of_shade(glyph), 0);
		}
	}
	if (goal->exact.glyph != flat.glyph)
		try_own_shape(search);
}

static inline ALWAYS_INLINE void try_glyph(struct search *search, uint32_t ink, uint32_t ground,
                                           float extra)
{
	const struct goal *goal = &search->goal;
	const struct code *codes = search->book->codes;

	if (ink == NO_CODE)
		return;
	floats miss = codes[ink].value - (goal->mean + goal->contrast);

	if (floats_sum(miss * miss) > FURTHEST_INK * FURTHEST_INK || !may_lie_on(search, ground) ||
	    !goal_is_legible(goal, codes[ink].value, codes[ground].value))
		return;
	weigh(search,
	      (struct choice){.glyph = goal->exact.glyph,
	                      .ink = ink,
	                      .ground = ground,
	                      .attrs = pen_attrs(goal->exact.pen) & ~(uint32_t)ATTR_REVERSE,
	                      .least_contrast = goal_least_contrast(goal)},
	      (struct form){0, goal->variance, goal->variance}, extra);
}

/* Its rank sets its price, so that things thin out little by little and not all at once. */
static inline float later_bytes(const struct goal *goal)
{
	float rank = (float)goal->target->rank / UINT8_MAX;

	if (!goal_may_be_left_out(goal))
		return 0;
	return MOST_LATER_BYTES * rank * rank;
}

static inline void try_glyph_with(struct search *search, const struct choice *neighbour,
                                  float extra)
{
	if (neighbour == NULL)
		return;
	if (goal_may_be_left_out(&search->goal) && may_lie_on(search, neighbour->ground))
		try_space(search, neighbour->ground, neighbour->ink);
	try_glyph(search, neighbour->ink, neighbour->ground, extra);
}

static inline void search_glyph(struct search *search)
{
	const struct goal *goal = &search->goal;
	float extra = later_bytes(goal);

	try_glyph_with(search, search->left, extra);
	if (is_settled(search))
		return;
	uint32_t ground = codebook_near(search->book, goal->inks.ground, goal->mean, 1);
	uint32_t ink = codebook_near(search->book, goal->inks.ink, goal->mean + goal->contrast,
	                             GLYPH_INK_CARE);

	if (goal_may_be_left_out(goal))
		try_space(search, ground, NO_CODE);
	try_glyph(search, ink, ground, extra);
	if (search->left != NULL && search->left->ground != ground)
		try_glyph(search, ink, search->left->ground, extra);
	if (search->previous == NULL || has_pen(search->previous, search->left))
		return;
	try_glyph_with(search, search->previous, extra);
	if (search->previous->ground != ground)
		try_glyph(search, ink, search->previous->ground, extra);
}

/* The user's text gets its own pen, and nothing like it. */
static inline void try_exact(struct search *search)
{
	const struct goal *goal = &search->goal;
	struct choice choice = {.glyph = goal->exact.glyph,
	                        .ink = codebook_fixed(search->book, goal->inks.ink),
	                        .ground = codebook_fixed(search->book, goal->inks.ground),
	                        .attrs = pen_attrs(goal->exact.pen),
	                        .is_exact = true};
	float bytes = bytes_of(search, &choice);

	if (choice.glyph == ' ')
		choice.ink = has_pen(&choice, search->left) ? search->left->ink : NO_CODE;
	if (search->lambda * bytes < search->cost) {
		search->best = choice;
		search->cost = search->lambda * bytes;
		search->bytes = bytes;
	}
}

static inline void enter_best(const struct search *search)
{
	const struct goal *goal = &search->goal;
	const struct choice *best = &search->best;
	struct codebook *book = search->book;

	book->codes[best->ground].is_ground = true;
	if (best->glyph != ' ' && !codebook_has_pen(book, best->ink, best->ground)) {
		book->codes[best->ink].pens++;
		codebook_add_pen(book, best->ink, best->ground);
	}
	if (best->is_exact)
		return;
	float cover = search->form.cover;
	floats lean = goal->contrast * search->form.covariance;

	if (cover > 0) {
		codebook_use(book, best->ink, goal->mean + lean / cover, cover);
		codebook_use(book, best->ground, goal->mean - lean / (1 - cover), 1 - cover);
		return;
	}
	if (best->glyph != ' ')
		codebook_use(book, best->ink, goal->mean + goal->contrast, search->form.variance);
	codebook_use(book, best->ground, goal->mean, 1);
}

/* The basic colours are short, and too far apart to stand in for each other. */
static inline bool keeps_own_pen(const struct search *search)
{
	const struct goal *goal = &search->goal;

	if (search->look->depth < 256 || goal->kind == TARGET_PAGE)
		return true;
	/* A space that is no fill has a line through it, or is to be bare. */
	return goal->kind != TARGET_FILL &&
	       (goal->exact.glyph == ' ' || fabsf(look_luma(goal->contrast)) < HIDDEN_CONTRAST);
}

bool search_cell(struct search *search)
{
	const struct goal *goal = &search->goal;
	float kept = search->cost;

	if (goal->kind == TARGET_FILL)
		search_fill(search);
	else if (!keeps_own_pen(search))
		search_glyph(search);
	else if (goal_may_be_left_out(goal))
		try_space(search, codebook_near(search->book, goal->inks.ground, goal->mean, 1),
		          NO_CODE);
	if ((keeps_own_pen(search) && goal->kind != TARGET_NOTHING) || search->cost == INFINITY)
		try_exact(search);
	if (search->cost >= kept)
		return false;
	enter_best(search);
	return true;
}
