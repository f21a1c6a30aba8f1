/*
 * Holds back a picture that would make the screen flash more than three times in a second, which
 * can cause seizures. Each effect keeps below that by itself; this is for stacks of them at speed.
 *
 * It follows WCAG 2's general and red flash thresholds, with a cell as 8 x 16 pixels. A flash is a
 * pair of opposite changes that happen together over a quarter of a field of view, which is 341 x
 * 256 pixels. Each cell is followed as risen or fallen, and a field changes when its balance of
 * those swings by a quarter of its cells. So cells that flicker out of step cancel, as they do to
 * the eye.
 */
#ifndef MOTES_OUTPUT_FLASHES_H
#define MOTES_OUTPUT_FLASHES_H

#include "base/colour.h"
#include "gfx/grid.h"

struct flash_guard;

struct flash_guard *flash_guard_open(void);
void flash_guard_close(struct flash_guard *guard);

/* Returns whether a frame may be shown at this time in seconds. If so, it is taken to be on the
 * screen. */
bool flash_guard_admits(struct flash_guard *guard, const struct grid *frame, rgb backdrop,
                        double now);

#endif
