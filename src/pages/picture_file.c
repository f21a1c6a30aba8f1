#include "pages/picture_file.h"

#ifdef PIXBUF_LIBRARY

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <string.h>

#include "base/confined.h"
#include "base/library.h"
#include "base/limits.h"
#include "pages/picture_end.h"
#include "text/sniff.h"

/* clang-format off */
#define PIXBUF(X) \
	X(gdk_pixbuf_loader_new) X(gdk_pixbuf_loader_new_with_type) \
	X(gdk_pixbuf_loader_write) X(gdk_pixbuf_loader_close) \
	X(gdk_pixbuf_loader_set_size) X(gdk_pixbuf_loader_get_format) X(gdk_pixbuf_loader_get_pixbuf) \
	X(gdk_pixbuf_format_is_scalable) X(gdk_pixbuf_apply_embedded_orientation) \
	X(gdk_pixbuf_add_alpha) X(gdk_pixbuf_get_width) X(gdk_pixbuf_get_height) \
	X(gdk_pixbuf_get_rowstride) X(gdk_pixbuf_read_pixels) X(g_signal_connect_data)
/* clang-format on */

static struct {
	PIXBUF(LIBRARY_MEMBER)
} api;

enum { LONGEST_SIDE = 1280 }; /* in pixels: a sample for each, in a window 320 columns wide */
enum { READER_SECONDS = 10, READER_MEBIBYTES = 2047 };

/* Sent before the pixels. */
struct dimensions {
	int width, height;
};

static bool is_too_large(struct dimensions size)
{
	return (int64_t)size.width * size.height > MAX_PAGE_PICTURE_PIXELS;
}

/* Called once the header is read. A size of nothing stops the loader. */
static void choose_size(GdkPixbufLoader *loader, int width, int height, struct dimensions *stated)
{
	bool is_scalable =
		api.gdk_pixbuf_format_is_scalable(api.gdk_pixbuf_loader_get_format(loader));
	double scale = (double)LONGEST_SIDE / max_int(max_int(width, height), 1);

	if (!is_scalable)
		*stated = (struct dimensions){width, height};
	if (is_too_large(*stated))
		api.gdk_pixbuf_loader_set_size(loader, 0, 0);
	else if (is_scalable || scale < 1)
		api.gdk_pixbuf_loader_set_size(loader, max_int(round_int(width * scale), 1),
		                               max_int(round_int(height * scale), 1));
}

static void send_pixels(GdkPixbuf *pixbuf, FILE *out)
{
	struct dimensions size = {api.gdk_pixbuf_get_width(pixbuf),
	                          api.gdk_pixbuf_get_height(pixbuf)};
	const uint8_t *row = api.gdk_pixbuf_read_pixels(pixbuf);
	paint paints[LONGEST_SIDE];

	size.width = min_int(size.width, LONGEST_SIDE);
	fwrite(&size, sizeof size, 1, out);
	for (int y = 0; y < size.height; y++, row += api.gdk_pixbuf_get_rowstride(pixbuf)) {
		const uint8_t *bytes = row;

		for (int x = 0; x < size.width; x++, bytes += LANES)
			paints[x] = paint_with(rgb_make(bytes[RED], bytes[GREEN], bytes[BLUE]),
			                       bytes[ALPHA]);
		fwrite(paints, sizeof *paints, (size_t)size.width, out);
	}
}

/* It runs in a process of its own, and so frees nothing. */
static bool read_picture(const void *context, FILE *out, struct error *error)
{
	const struct library_function functions[] = {PIXBUF(LIBRARY_FUNCTION)};
	const struct buffer *file = context;
	struct dimensions stated = {0, 0};
	GError *failure = NULL;

	if (!library_load(PIXBUF_LIBRARY, "libgdk-pixbuf-2.0-0", functions, COUNT_OF(functions),
	                  error))
		return false;
	/* It would not know an SVG that starts with a long comment. */
	GdkPixbufLoader *loader = sniff_is_svg(file)
	                                  ? api.gdk_pixbuf_loader_new_with_type("svg", &failure)
	                                  : api.gdk_pixbuf_loader_new();

	if (loader == NULL)
		return error_set(
			error,
			"gdk-pixbuf has no loader for SVG; install one (Debian: librsvg2-common)");
	api.g_signal_connect_data(loader, "size-prepared", G_CALLBACK(choose_size), &stated, NULL,
	                          0);
	bool ok = api.gdk_pixbuf_loader_write(loader, (const guchar *)file->data, file->length,
	                                      &failure) &&
	          api.gdk_pixbuf_loader_close(loader, &failure);
	GdkPixbuf *pixbuf = ok ? api.gdk_pixbuf_loader_get_pixbuf(loader) : NULL;

	if (is_too_large(stated))
		return error_set(
			error, "it is %dx%d, over the limit of %d million pixels; make it smaller",
			stated.width, stated.height, MAX_PAGE_PICTURE_PIXELS / 1000000);
	if (failure != NULL && failure->code == GDK_PIXBUF_ERROR_UNKNOWN_TYPE)
		return error_set(error, "gdk-pixbuf has no loader for its kind; convert it to PNG");
	if (pixbuf == NULL)
		return error_set(error, "it is cut short or damaged (%.*s)",
		                 failure != NULL ? (int)strcspn(failure->message, "\r\n")
		                                 : INT8_MAX,
		                 failure != NULL ? failure->message : "it has no pixels");
	send_pixels(api.gdk_pixbuf_add_alpha(api.gdk_pixbuf_apply_embedded_orientation(pixbuf),
	                                     FALSE, 0, 0, 0),
	            out);
	return true;
}

bool picture_file_decode(const struct buffer *file, struct buffer *storage, struct bitmap *bitmap,
                         struct error *error)
{
	struct confinement limits = {READER_SECONDS, (size_t)READER_MEBIBYTES * MEBIBYTE};
	struct dimensions size = {0, 0};

	if (picture_is_cut(file))
		return error_set(error, "it is cut short");
	if (!confined_run(read_picture, file, limits, storage, error))
		return false;
	memcpy(&size, storage->data, min_size(sizeof size, storage->length));
	if (size.width < 1 || size.height < 1 ||
	    storage->length !=
	            sizeof size + (size_t)size.width * (size_t)size.height * sizeof(paint))
		return confined_blame(error);
	*bitmap = (struct bitmap){size.width, size.height, (void *)(storage->data + sizeof size)};
	return true;
}

#else

bool picture_file_decode(const struct buffer *file, struct buffer *storage, struct bitmap *bitmap,
                         struct error *error)
{
	(void)file, (void)storage, (void)bitmap;
	return error_set(
		error,
		"motes was built without gdk-pixbuf; install it (Debian: libgdk-pixbuf-2.0-dev) and build again");
}

#endif
