/*
 * The page's characters, as bodies. Effects push them or hold them; they are moved, sent home and
 * drawn here and nowhere else. One at home is asleep, and costs nothing.
 *
 * Each cell of the page's matter is a letter too, and differs only in how it is drawn (matter.h).
 *
 * A letter is known by its home cell. Whatever a holder must remember of it goes in the letter
 * itself, which follows its character when the text scrolls or reflows.
 */
#ifndef MOTES_SIM_LETTERS_H
#define MOTES_SIM_LETTERS_H

#include "gfx/canvas.h"

/*
 * A letter can be taken only with a stronger grip than it is held by. One in flight counts as firm.
 */
enum grip { GRIP_NONE, GRIP_LOOSE, GRIP_FIRM, GRIP_TOTAL };

enum { LETTER_STATE_SIZE = 40 };

struct letter {
	struct vec home, at, velocity;
	uint32_t cell;
	float tint;     /* how much of its role's colour it takes, 0 to 1 */
	float crumbled; /* the part of matter that is dots, however near its neighbours are */
	float fade;     /* 1 is hidden. All three wear off once it is free. */
	uint8_t role;
	uint8_t grip, holder;
	bool springy; /* it overshoots on its way home */

	/* The holder's own. They are zero when it is taken. */
	int32_t timer;
	_Alignas(double) unsigned char state[LETTER_STATE_SIZE];
};

/* Defines `name_of(letter)`, which gives the state of a held letter as a `struct name`. */
#define LETTER_STATE(name)                                                                         \
	_Static_assert(sizeof(struct name) <= LETTER_STATE_SIZE, "a letter has no room for it");   \
	static inline struct name *name##_of(struct letter *letter)                                \
	{                                                                                          \
		return (struct name *)(void *)letter->state;                                       \
	}

struct letters {
	const struct page *page;
	size_t area;
	struct letter *bodies; /* by home cell; valid only where awake */
	uint64_t *asleep, *awake;
	uint64_t *absent; /* have yet to come in, and are neither of those */
	size_t awake_count;
	uint64_t *held; /* a set for each effect, and one for the scene */
	size_t holders;
	size_t holder;       /* the effect that is running */
	bool adrift;         /* nothing goes home in this tick */
	uint32_t *occupants; /* for each cell, 1 + the home of a letter that is there now */
	bool moved;          /* since those were found */
};

/* Over the home cells of what the running effect holds. The body may drop the one in hand. */
#define FOR_EACH_HELD(cell, letters) BITS_FOR_EACH (cell, letters_held(letters), (letters)->area)

void letters_init(struct letters *letters, const struct page *page, size_t holders);
void letters_free(struct letters *letters);

/*
 * Call when the page has changed from `old`. Those that are awake keep flying, to their new homes.
 */
void letters_follow(struct letters *letters, const struct page *old);

/*
 * The first makes all absent. The second puts one at home, and returns false if it was not absent.
 */
void letters_withhold(struct letters *letters);
bool letters_admit(struct letters *letters, size_t cell);

/* Wakes the letter whose home this is, for a push. NULL if there is none. */
struct letter *letters_wake(struct letters *letters, size_t cell);
void letters_wake_near(struct letters *letters, struct vec at, double radius);

/* For the running effect. NULL if there is none, or it cannot be had. */
struct letter *letters_take(struct letters *letters, size_t cell, enum grip grip);

/* Takes all that it can of those that show within a radius, wherever their homes are. */
void letters_take_near(struct letters *letters, struct vec at, double radius, enum grip grip);

/* Lets go of a letter, whoever holds it. It flies home. */
void letters_drop(struct letters *letters, struct letter *letter);

/* The letter whose home this is, if the running effect holds it; otherwise NULL. */
struct letter *letters_mine(const struct letters *letters, size_t cell);

/* Whether a letter that shows is in a cell now, and which. Off the page, none is. */
bool letters_find(struct letters *letters, int col, int row, size_t *home);

/* Whether a cell has solid matter that is at home, or nearly. */
bool letters_stand(const struct letters *letters, size_t cell);

/*
 * Whether something that falls is stopped at a place, by a letter with none above it or by matter
 * that is at home. If so, this sets the height of the top there.
 */
bool letters_stop(struct letters *letters, struct vec at, double *top);

/* One tick for one letter. Returns false if it is at home and may sleep. */
bool letter_move(struct letter *letter, bool adrift);
void letters_move(struct letters *letters);

/* Takes from their homes all that are not there. Call it before anything is drawn. */
void letters_lift(const struct letters *letters, struct canvas *canvas);

/* Both take how far the ending has brought them home, from 0 to 1. */
void letters_draw_free(const struct letters *letters, struct canvas *canvas, double homeward);
void letters_draw_held(const struct letters *letters, struct canvas *canvas, double homeward);

static inline size_t letters_scene_holder(const struct letters *letters)
{
	return letters->holders - 1;
}

static inline uint64_t *letters_held(const struct letters *letters)
{
	return letters->held + letters->holder * bits_words(letters->area);
}

/* Whether a letter is in a cell now. Solid matter is none, as it need not fill its cell. */
static inline bool letters_solid(struct letters *letters, int col, int row)
{
	size_t home;

	return letters_find(letters, col, row, &home) && !page_is_solid(letters->page, home);
}

#endif
