#include "script/player.h"

static void start_glide(struct player *player, const struct cue *glide, int64_t tick,
                        struct vec from)
{
	player->glide = glide;
	player->glide_from = from;
	player->glide_start = player->glide_tick = tick;
}

static struct event glide_step(struct player *player, int64_t tick)
{
	struct event event = player->glide->event;

	player->glide_tick = tick;
	if (tick == player->glide->last_tick) {
		player->glide = NULL;
		return event;
	}
	double part = (double)(tick - player->glide_start) /
	              (double)(player->glide->last_tick - player->glide_start);
	struct vec at = vec_between(player->glide_from, (struct vec){event.col, event.row}, part);

	event.col = at.x;
	event.row = at.y;
	return event;
}

bool player_next(struct player *player, int64_t tick, struct vec pointer, struct event *event)
{
	if (player->glide != NULL && tick > player->glide_tick) {
		*event = glide_step(player, tick);
		return true;
	}
	while (player->next < player->script->count &&
	       player->script->cues[player->next].tick <= tick) {
		const struct cue *cue = &player->script->cues[player->next++];

		if (cue->last_tick > cue->tick) {
			start_glide(player, cue, tick, pointer);
			continue;
		}
		*event = cue->event;
		if (cue->in_place) {
			event->col = pointer.x;
			event->row = pointer.y;
		} else if (event->type == EVENT_MOVE) {
			player->glide = NULL;
		} else if (event_is_pointer(event) && event->type != EVENT_RELEASE &&
		           player->glide != NULL) {
			start_glide(player, player->glide, tick,
			            (struct vec){event->col, event->row});
		}
		return true;
	}
	return false;
}

int64_t player_due(const struct player *player, int64_t tick)
{
	if (player->glide != NULL)
		return tick + 1;
	return player->next < player->script->count ? player->script->cues[player->next].tick
	                                            : INT64_MAX;
}
