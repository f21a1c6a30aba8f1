/* The fox's own head: its colours in a theme, and what its eyes and ears can do. */
#ifndef MOTES_EFFECTS_FOX_FACE_H
#define MOTES_EFFECTS_FOX_FACE_H

#include "effects/fox/fox.h"

/* Each is 0 as the mesh has it, and at most 1. */
struct expression {
	double eyes_shut;
	double ears_back;
};

struct posed_fox {
	struct vertex vertices[FOX_VERTICES];
	struct face faces[FOX_FACES];
	struct mesh mesh; /* of those */
};

void face_pose(struct posed_fox *fox, const struct canvas *canvas, struct expression expression);

/* A spark of light in each eye that can be seen. Call it once the head is drawn. */
void face_draw_glints(const struct posed_fox *fox, const struct camera *camera,
                      struct canvas *canvas);

#endif
