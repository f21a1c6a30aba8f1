/* Every effect, in the order of the help. */
#ifndef MOTES_EFFECTS_LIST_H
#define MOTES_EFFECTS_LIST_H

#include "sim/effect.h"

/* clang-format off */
#define EFFECTS(X) \
	X(blackhole) X(balls) X(fox) X(frost) X(rain) X(snow) \
	X(sand) X(fire) X(water) X(cloth) X(flock) X(fireworks) X(matrix)
/* clang-format on */

#define EFFECT_DECLARATION(name) extern const struct effect name##_effect;
#define EFFECT_NUMBER(name) EFFECT_##name,

EFFECTS(EFFECT_DECLARATION)

enum { EFFECTS(EFFECT_NUMBER) EFFECT_COUNT };

extern const struct effect *const effects[EFFECT_COUNT];

#endif
