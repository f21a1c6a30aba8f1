#include "app/playlist.h"

static void swap(struct playlist *playlist, size_t a, size_t b)
{
	size_t kept = playlist->order[a];

	playlist->order[a] = playlist->order[b];
	playlist->order[b] = kept;
}

static void shuffle(struct playlist *playlist)
{
	for (size_t i = playlist->count; playlist->shuffles && i > 1; i--)
		swap(playlist, i - 1, random_below(&playlist->random, i));
}

void playlist_init(struct playlist *playlist, size_t count, bool shuffles, uint64_t seed)
{
	*playlist = (struct playlist){
		.count = count, .shuffles = shuffles, .random = random_stream(seed, "shuffle")};
	for (size_t i = 0; i < count; i++)
		playlist->order[i] = i;
	shuffle(playlist);
}

void playlist_move(struct playlist *playlist, bool forward)
{
	size_t leaving = playlist_current(playlist);

	playlist->position =
		(playlist->position + (forward ? 1 : playlist->count - 1)) % playlist->count;
	if (!forward || playlist->position != 0)
		return;
	/* Each round has a new order, and does not begin as the last one ended. */
	shuffle(playlist);
	if (playlist->order[0] == leaving)
		swap(playlist, 0, playlist->count - 1);
}
