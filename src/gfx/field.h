/*
 * Draws smooth fields: a level at each dot, coloured by a ramp. Where the colour changes fast the
 * levels are interpolated to the finest samples, so a flame's edge gets a shape as a triangle's
 * does.
 */
#ifndef MOTES_GFX_FIELD_H
#define MOTES_GFX_FIELD_H

#include "gfx/canvas.h"
#include "gfx/ramp.h"

/* The sheet has a level for each dot. Those just outside the box are read too. */
void field_draw(struct canvas *canvas, const struct sheet *dots, struct cell_box box,
                const struct ramp *ramp);

/* The same from a sheet of spots, which must have been extended. */
void field_draw_spots(struct canvas *canvas, const struct sheet *spots, struct cell_box box,
                      const struct ramp *ramp);

/* Gives the levels at four places in a row, in world units. */
typedef floats field_formula(const void *context, floats x, float y);

void field_draw_formula(struct canvas *canvas, field_formula *formula, const void *context,
                        struct cell_box box, const struct ramp *ramp);

/* For what needs more than one level: gives the colour at a place. With no opacity, it is light. */
typedef rgba field_shader(const void *context, struct vec at);

void field_draw_shaded(struct canvas *canvas, field_shader *shader, const void *context,
                       struct cell_box box);

/* A round field, whose level falls from `level` at the centre to 0 at the radius. */
void field_draw_round(struct canvas *canvas, struct vec centre, double radius,
                      const struct ramp *ramp, double level);

#endif
