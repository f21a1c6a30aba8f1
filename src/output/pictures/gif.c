/*
 * Frames as a looping GIF. Each holds only the pixels that change, in a palette of its own; so
 * colours are exact where 255 are enough, and what stands still never flickers.
 */
#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/library.h"
#include "base/limits.h"
#include "output/pictures/image.h"
#include "output/pictures/inks.h"

/* clang-format off */
#define GIF(X) \
	X(EGifOpen) X(EGifSetGifVersion) X(EGifPutScreenDesc) X(EGifPutExtensionLeader) \
	X(EGifPutExtensionBlock) X(EGifPutExtensionTrailer) X(EGifPutExtension) X(EGifGCBToExtension) \
	X(EGifPutImageDesc) X(EGifPutLine) X(EGifCloseFile)
/* clang-format on */

static struct {
	GIF(LIBRARY_MEMBER)
} api;

enum {
	SHADES = 4,
	SHORTEST_DELAY = 2, /* in hundredths of a second; browsers slow a shorter one down */
	LONGEST_DELAY = UINT16_MAX,
	NO_COLOUR = 1 << 24,
};

struct gif {
	struct image *image;
	GifFileType *file;
	struct buffer bytes; /* that giflib has written */
	rgb *before;         /* the pixels of the frame before the one that is held */
	struct inks inks;

	/* The latest frame, whose delay is not known until the next. */
	struct box box;
	uint8_t *indices; /* room for two ways to put it, */
	uint8_t *held;    /* of which this is the better */
	int64_t shown_at; /* in hundredths */
};

static int take_bytes(GifFileType *file, const GifByteType *bytes, int count)
{
	buffer_add(file->UserData, bytes, (size_t)count);
	return count;
}

/* giflib writes only to memory, so nothing else can fail. */
static void check(int result)
{
	if (result == GIF_ERROR)
		error_fatal("out of memory: try a smaller size");
}

static void *open_gif(const struct export_setup *setup, struct error *error)
{
	static const uint8_t for_ever[] = {1, 0, 0};
	const struct library_function functions[] = {GIF(LIBRARY_FUNCTION)};
	struct image *image =
		library_load(GIF_LIBRARY, "libgif7", functions, COUNT_OF(functions), error)
			? image_open(setup, SHADES, setup->frames, error)
			: NULL;

	if (image == NULL)
		return NULL;
	struct gif *gif = xcalloc(1, sizeof *gif);
	size_t area = (size_t)image->width * (size_t)image->height;

	gif->image = image;
	gif->indices = xcalloc(area, 2);
	gif->before = xreallocarray(NULL, area, sizeof *gif->before);
	for (size_t i = 0; i < area; i++)
		gif->before[i] = NO_COLOUR;
	gif->file = api.EGifOpen(&gif->bytes, take_bytes, NULL);
	check(gif->file != NULL ? GIF_OK : GIF_ERROR);
	api.EGifSetGifVersion(gif->file, true);
	check(api.EGifPutScreenDesc(gif->file, image->width, image->height, 8, 0, NULL));
	check(api.EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE));
	check(api.EGifPutExtensionBlock(gif->file, 11, "NETSCAPE2.0"));
	check(api.EGifPutExtensionBlock(gif->file, sizeof for_ever, for_ever));
	check(api.EGifPutExtensionTrailer(gif->file));
	return gif;
}

/* Counts the colours of the pixels that change, and returns the box that holds those. */
static struct box survey(struct gif *gif, struct box painted)
{
	const struct image *image = gif->image;
	struct box box = {image->width, image->height, 0, 0};

	inks_clear(&gif->inks);
	for (int y = painted.y; y < painted.end_y; y++) {
		const rgb *now = image->pixels + (size_t)y * (size_t)image->width;
		const rgb *before = gif->before + (now - image->pixels);

		for (int x = painted.x; x < painted.end_x;) {
			int first = x++;

			if (now[first] == before[first])
				continue;
			while (x < painted.end_x && now[x] == now[first] && now[x] != before[x])
				x++;
			inks_count(&gif->inks, now[first], (uint32_t)(x - first));
			box = (struct box){min_int(box.x, first), min_int(box.y, y),
			                   max_int(box.end_x, x), y + 1};
		}
	}
	return box;
}

/*
 * Returns the number of runs, by which LZW is paid. A pixel that has not changed may be clear, or
 * be painted again: to go on with a run or, if `repaints`, wherever the palette has its colour.
 */
static size_t make_indices(struct gif *gif, bool repaints, uint8_t *out)
{
	const struct image *image = gif->image;
	int clear = gif->inks.chosen_count;
	int index = clear;
	int exact = NO_INK; /* for the last colour that was looked up */
	rgb looked_up = NO_COLOUR;
	size_t runs = 0;

	for (int y = gif->box.y; y < gif->box.end_y; y++) {
		const rgb *now = image->pixels + (size_t)y * (size_t)image->width;
		const rgb *before = gif->before + (now - image->pixels);

		for (int x = gif->box.x; x < gif->box.end_x; x++) {
			int last = index;

			if (now[x] != looked_up)
				exact = inks_exact(&gif->inks, looked_up = now[x]);
			if (now[x] != before[x])
				index = exact != NO_INK ? exact : inks_nearest(&gif->inks, now[x]);
			else
				index = exact != NO_INK && (repaints || exact == last) ? exact
				                                                       : clear;
			runs += index != last;
			*out++ = (uint8_t)index;
		}
	}
	return runs;
}

static void hold_frame(struct gif *gif)
{
	size_t width = (size_t)gif->image->width;
	size_t area = width * (size_t)gif->image->height;

	inks_choose(&gif->inks);
	size_t sparing_runs = make_indices(gif, false, gif->indices);
	size_t repainting_runs = make_indices(gif, true, gif->indices + area);

	/* Runs of a background that is painted again come back in patterns, so each costs less. */
	gif->held = 9 * repainting_runs < 10 * sparing_runs ? gif->indices + area : gif->indices;
	memcpy(gif->before + (size_t)gif->box.y * width,
	       gif->image->pixels + (size_t)gif->box.y * width,
	       (size_t)(gif->box.end_y - gif->box.y) * width * sizeof(rgb));
}

static void put_frame(struct gif *gif, int delay)
{
	const struct inks *inks = &gif->inks;
	const struct box *box = &gif->box;
	GraphicsControlBlock control = {DISPOSE_DO_NOT, false, delay, inks->chosen_count};
	GifColorType colours[MOST_INKS + 1] = {{0}};
	ColorMapObject map = {.ColorCount = 2, .BitsPerPixel = 1, .Colors = colours};
	GifByteType block[4];

	for (; map.ColorCount <= inks->chosen_count; map.BitsPerPixel++)
		map.ColorCount *= 2;
	for (int i = 0; i < inks->chosen_count; i++)
		colours[i] = (GifColorType){(uint8_t)rgb_red(inks->chosen[i]),
		                            (uint8_t)rgb_green(inks->chosen[i]),
		                            (uint8_t)rgb_blue(inks->chosen[i])};
	check(api.EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE,
	                           (int)api.EGifGCBToExtension(&control, block), block));
	check(api.EGifPutImageDesc(gif->file, box->x, box->y, box->end_x - box->x,
	                           box->end_y - box->y, false, &map));
	check(api.EGifPutLine(gif->file, gif->held, (box->end_x - box->x) * (box->end_y - box->y)));
}

/* Delays are taken from the running total, so that rounding never adds up. */
static void put_held(struct gif *gif, int64_t tick, struct buffer *out)
{
	int64_t until = (tick * 100 + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND;

	if (gif->box.end_x == 0)
		return;
	do {
		int delay =
			(int)clamp((double)(until - gif->shown_at), SHORTEST_DELAY, LONGEST_DELAY);

		put_frame(gif, delay);
		gif->shown_at += delay;
	} while (until - gif->shown_at >= SHORTEST_DELAY);
	buffer_add(out, gif->bytes.data, gif->bytes.length);
	gif->bytes.length = 0;
}

static void add_frame(void *state, const struct frame *frame, int64_t tick, struct buffer *out)
{
	struct gif *gif = state;
	struct box painted = image_update(gif->image, frame->exact);

	if (painted.end_x == 0)
		return;
	put_held(gif, tick, out);
	gif->box = survey(gif, painted);
	if (gif->box.end_x == 0) { /* other cells, but the same pixels */
		gif->box = (struct box){0, 0, 1, 1};
		inks_count(&gif->inks, gif->image->pixels[0], 1);
	}
	hold_frame(gif);
}

static void finish(void *state, int64_t tick, struct buffer *out)
{
	struct gif *gif = state;

	put_held(gif, tick, out);
	api.EGifCloseFile(gif->file, NULL);
	buffer_add(out, gif->bytes.data, gif->bytes.length);
	buffer_free(&gif->bytes);
	image_close(gif->image);
	free(gif->before);
	free(gif->indices);
	free(gif);
}

static bool is_gif(const char *first_line)
{
	return strncmp(first_line, "GIF8", 4) == 0;
}

const struct exporter gif_exporter = {
	.kind = {"a GIF", is_gif},
	.usual_fps = 30,
	.most_fps = 100.0 / SHORTEST_DELAY,
	.loops = true,
	.is_picture = true,
	.open = open_gif,
	.add_frame = add_frame,
	.finish = finish,
};
