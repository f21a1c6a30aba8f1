#include "sim/stages.h"

struct stages stages_make(const struct world *world, const struct stage_length *lengths,
                          size_t count)
{
	struct stages stages = {.count = (int)count, .elapsed = -1};

	for (size_t i = 0; i < count; i++)
		stages.ticks[i] = world_ticks(world, lengths[i].seconds, lengths[i].share);
	return stages;
}

void stages_lead_in(struct stages *stages, const struct world *world, double seconds)
{
	stages->now = stages->count - 1;
	stages->elapsed = max_int(stages->ticks[stages->now] - world_ticks(world, seconds, 0), 0);
}

bool stages_step(struct stages *stages, const struct world *world)
{
	if (world->is_entering || ++stages->elapsed < stages->ticks[stages->now])
		return false;
	stages->elapsed = 0;
	stages->now = (stages->now + 1) % stages->count;
	stages->round += stages->now == 0;
	return true;
}
