/*
 * Draws matter that has left its home. It stays solid, and bends, for as long as it keeps near to
 * its neighbours. Where it is pulled away from them it breaks into dots, which gather as it comes
 * back. So an effect moves the cells of a logo just as it moves letters.
 */
#ifndef MOTES_SIM_MATTER_H
#define MOTES_SIM_MATTER_H

#include "sim/letters.h"

/* `homeward` is how far the ending has brought everything home, from 0 to 1. */
void matter_draw(const struct letters *letters, const struct letter *body, struct canvas *canvas,
                 double homeward);

/* Whether it looks just as it does asleep. */
static inline bool matter_is_settled(const struct letter *body)
{
	return greater(fabs(body->at.x - body->home.x), fabs(body->at.y - body->home.y)) <
	               SAMPLE_SIZE / 2.0 &&
	       body->tint + body->fade + body->crumbled == 0;
}

#endif
