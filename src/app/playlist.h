/* The order in which scenes are shown. */
#ifndef MOTES_APP_PLAYLIST_H
#define MOTES_APP_PLAYLIST_H

#include "settings/scene_list.h"

struct playlist {
	size_t order[MAX_SCENES];
	size_t count, position;
	bool shuffles;
	struct random random;
};

void playlist_init(struct playlist *playlist, size_t count, bool shuffles, uint64_t seed);
void playlist_move(struct playlist *playlist, bool forward);

static inline size_t playlist_current(const struct playlist *playlist)
{
	return playlist->order[playlist->position];
}

#endif
