#include "output/export.h"

#include <string.h>
#include <strings.h>

#include "base/maths.h"

static bool is_another_format(const char *ending)
{
	static const char *const endings[] = {"apng", "avi",  "avif", "bmp",  "flv", "heic", "htm",
	                                      "html", "jpeg", "jpg",  "jxl",  "m4v", "mkv",  "mov",
	                                      "mp4",  "mpeg", "mpg",  "ogv",  "pdf", "ppm",  "svg",
	                                      "tif",  "tiff", "webm", "webp", "wmv"};

	for (size_t i = 0; i < COUNT_OF(endings); i++)
		if (strcasecmp(ending, endings[i]) == 0)
			return true;
	return false;
}

const struct exporter *exporter_for(const char *path, struct error *error)
{
	const char *ending = strrchr(path, '.') != NULL ? strrchr(path, '.') + 1 : "";
	bool is_gif = strcasecmp(ending, "gif") == 0;

	if (is_another_format(ending)) {
		error_set(error,
		          "cannot export '%s': name it *.gif, *.png or *.cast, and convert that",
		          path);
		return NULL;
	}
	if (!is_gif && strcasecmp(ending, "png") != 0)
		return &cast_exporter;
#ifdef GIF_LIBRARY
	return is_gif ? &gif_exporter : &png_exporter;
#else
	error_set(
		error,
		"cannot export '%s': motes was built without giflib, libpng, FreeType, fontconfig and HarfBuzz; name it *.cast",
		path);
	return NULL;
#endif
}
