/* Each frame as libchafa prints it: in 24 bits, on one thread, and otherwise by its defaults. */
#include <chafa.h>

#include "clips.h"

static void send_frame(void *state, const struct pixels *pixels, int frame, struct buffer *out)
{
	(void)frame;
	chafa_canvas_draw_all_pixels(state, CHAFA_PIXEL_RGBA8_UNASSOCIATED, pixels->at[0][0],
	                             CLIP_WIDTH, CLIP_HEIGHT, sizeof pixels->at[0]);
	GString *text = chafa_canvas_print(state, NULL);

	buffer_add_text(out, "\033[H");
	for (const char *line = text->str; *line != '\0';) {
		size_t length = strcspn(line, "\n");

		buffer_add(out, line, length);
		line += length + (line[length] == '\n');
		if (*line != '\0')
			buffer_add_text(out, "\r\n");
	}
	g_string_free(text, TRUE);
}

struct outcome clip_by_chafa(const struct pixels *clip)
{
	ChafaSymbolMap *symbols = chafa_symbol_map_new();
	ChafaCanvasConfig *config = chafa_canvas_config_new();

	chafa_set_n_threads(1);
	chafa_symbol_map_add_by_tags(symbols, CHAFA_SYMBOL_TAG_SPACE);
	chafa_symbol_map_add_by_range(symbols, 0x2580, 0x259f);
	chafa_symbol_map_remove_by_tags(symbols, CHAFA_SYMBOL_TAG_STIPPLE);
	chafa_canvas_config_set_symbol_map(config, symbols);
	chafa_canvas_config_set_geometry(config, CLIP_COLS, CLIP_ROWS);
	chafa_canvas_config_set_canvas_mode(config, CHAFA_CANVAS_MODE_TRUECOLOR);
	ChafaCanvas *canvas = chafa_canvas_new(config);
	struct outcome outcome = clip_judge(clip, 1, send_frame, canvas);

	chafa_canvas_unref(canvas);
	chafa_canvas_config_unref(config);
	chafa_symbol_map_unref(symbols);
	return outcome;
}
