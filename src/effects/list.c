#include "effects/list.h"

#define EFFECT_ADDRESS(name) &name##_effect,

const struct effect *const effects[EFFECT_COUNT] = {EFFECTS(EFFECT_ADDRESS)};
