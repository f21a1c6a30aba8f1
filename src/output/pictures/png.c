/* The last frame, as a PNG. */
#include <png.h>
#include <string.h>

#include "base/library.h"
#include "output/pictures/image.h"

#define PNG(X) X(png_image_write_to_memory)

static struct {
	PNG(LIBRARY_MEMBER)
} api;

static void *open_png(const struct export_setup *setup, struct error *error)
{
	const struct library_function functions[] = {PNG(LIBRARY_FUNCTION)};

	return library_load(PNG_LIBRARY, "libpng16-16", functions, COUNT_OF(functions), error)
	               ? image_open(setup, 256, 1, error)
	               : NULL;
}

static void add_frame(void *state, const struct frame *frame, int64_t tick, struct buffer *out)
{
	struct image *image = state;
	png_image png = {.version = PNG_IMAGE_VERSION,
	                 .width = (png_uint_32)image->width,
	                 .height = (png_uint_32)image->height,
	                 .format = PNG_FORMAT_RGB};
	png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
	uint8_t *packed =
		(uint8_t *)image->pixels; /* in place, as three bytes never overtake four */

	(void)tick;
	image_update(image, frame->exact);
	for (size_t i = 0; i < (size_t)png.width * png.height; i++) {
		rgb colour = image->pixels[i];

		for (int shift = 16; shift >= 0; shift -= 8)
			*packed++ = (uint8_t)(colour >> shift);
	}
	if (!api.png_image_write_to_memory(&png, buffer_reserve(out, size), &size, 0, image->pixels,
	                                   0, NULL))
		error_fatal("out of memory: try a smaller size");
	out->length += size;
}

static void finish(void *state, int64_t tick, struct buffer *out)
{
	(void)tick;
	(void)out;
	image_close(state);
}

static bool is_png(const char *first_line)
{
	return strcmp(first_line, "\x89PNG") == 0;
}

const struct exporter png_exporter = {
	.kind = {"a PNG", is_png},
	.is_picture = true,
	.open = open_png,
	.add_frame = add_frame,
	.finish = finish,
};
