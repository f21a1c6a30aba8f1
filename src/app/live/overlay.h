/* The hint, the readout and the help, which lie over a live frame and are no part of it. */
#ifndef MOTES_APP_LIVE_OVERLAY_H
#define MOTES_APP_LIVE_OVERLAY_H

#include "fit/style.h"
#include "sim/scene.h"

void overlay_hint(struct grid *view, const struct scene_plan *plan, bool more_scenes,
                  const struct style *style);
void overlay_readout(struct grid *view, const char *text, const struct style *style);
void overlay_help(struct grid *view, const struct style *style);

#endif
