#include "support/fixture.h"

#include <dirent.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "settings/arguments.h"

enum { MAX_WORDS = 64 };

struct fixture *fixture_open(const char *text, const char *format, ...)
{
	struct fixture *fixture = xcalloc(1, sizeof *fixture);
	struct inputs *inputs = &fixture->inputs;
	char line[1024];
	char *words[MAX_WORDS] = {"--snapshot", "0"};
	struct error error;
	va_list args;

	va_start(args, format);
	vsnprintf(line, sizeof line, format, args);
	va_end(args);
	for (size_t i = 2; i < MAX_WORDS - 1; i++)
		words[i] = strtok(i == 2 ? line : NULL, " ");

	inputs_init(inputs);
	if (!arguments_parse(inputs->settings, words, &error) ||
	    !inputs_read_settings(inputs, &error) || !inputs_read_content(inputs, &error))
		error_fatal(error.text);
	if (text != NULL)
		buffer_add_text(&inputs->text.bytes, text);
	const struct option_value *values = inputs->settings->values;

	fixture->style = settings_style(inputs->settings, HEADLESS_STYLE);
	engine_init(&fixture->engine, inputs, &fixture->recorder, values[OPT_SIZE].cols,
	            values[OPT_SIZE].rows, settings_seed(inputs->settings));
	return fixture;
}

void fixture_close(struct fixture *fixture)
{
	engine_free(&fixture->engine);
	inputs_free(&fixture->inputs);
	free(fixture);
}

const char *fixture_prose(void)
{
	enum { CELLS = 632 * 158 };
	static const char *const sentences[] = {
		"Dust shows only when the light comes in sideways, and then the room is full of it. ",
		"It rises over the radiator, sinks beside the cold glass, and swerves when you pass. ",
		"Each speck is a crumb of something larger: wool, pollen, chalk, or even a meteor. ",
		"High in the air, water finds one and holds on, and that is how a raindrop begins. ",
		"However far these letters are carried, every one of them will find its way home. "};
	static const int colours[] = {73, 71, 179, 168, 134, 72};
	static struct buffer prose;

	for (size_t i = 0, cells = prose.length > 0 ? CELLS : 0; cells < CELLS; i++) {
		const char *sentence = sentences[i % COUNT_OF(sentences)];

		buffer_printf(&prose, "\033[38;5;%dm%s", colours[i % COUNT_OF(colours)], sentence);
		cells += strlen(sentence);
	}
	return buffer_text(&prose);
}

void fixture_run(struct fixture *fixture, int64_t ticks)
{
	for (; ticks > 0; ticks--)
		engine_step(&fixture->engine);
}

void fixture_send(struct fixture *fixture, enum event_type type, double col, double row)
{
	engine_apply(&fixture->engine, &(struct event){.type = type, .col = col, .row = row});
}

void fixture_add_text(struct fixture *fixture, const char *text)
{
	buffer_add_text(&fixture->inputs.text.bytes, text);
	engine_reflow(&fixture->engine);
}

void fixture_key(struct fixture *fixture, enum key key)
{
	engine_apply(&fixture->engine, &(struct event){.type = EVENT_KEY, .key = key});
}

const struct grid *fixture_frame(struct fixture *fixture)
{
	return engine_frame(&fixture->engine, &fixture->style).exact;
}

void fixture_copy_page(struct fixture *fixture, struct grid *copy)
{
	struct picture picture = {0};
	struct canvas canvas;

	fixture_frame(fixture);
	canvas_init(&canvas, &fixture_world(fixture)->page);
	picture_update(&picture, &canvas, fixture->engine.look);
	grid_copy(copy, &picture.grid);
	picture_free(&picture);
	canvas_free(&canvas);
}

size_t fixture_held(const struct fixture *fixture, size_t layer)
{
	struct letters letters = fixture_world(fixture)->letters;
	size_t count = 0;

	letters.holder = layer;
	FOR_EACH_HELD (cell, &letters)
		count++;
	return count;
}

struct patch fixture_patch(const struct fixture *fixture, int col, int row)
{
	const struct canvas *canvas = &fixture->engine.scene->canvas;
	size_t index = grid_index(&canvas->page->grid, col, row);

	return bits_has(canvas->touched, index)
	               ? canvas->patches[index]
	               : (struct patch){.letter = (uint32_t)index + 1, .count = FLAT_SAMPLES};
}

paint fixture_paint(const struct fixture *fixture, int col, int row)
{
	struct patch patch = fixture_patch(fixture, col, row);

	return paint_of_rgba(
		patch_mean(&patch, patch_samples(&patch, &fixture->engine.scene->canvas.pool)));
}

static char folder[] = "/tmp/motes-test.XXXXXX";
static pid_t folder_owner;

static void remove_folder(void)
{
	DIR *entries = getpid() == folder_owner ? opendir(folder) : NULL;

	if (entries == NULL)
		return;
	for (const struct dirent *entry; (entry = readdir(entries)) != NULL;)
		unlinkat(dirfd(entries), entry->d_name, 0);
	closedir(entries);
	rmdir(folder);
}

const char *scratch_file(const char *name, const char *contents)
{
	return scratch_bytes(name, contents, strlen(contents));
}

const char *scratch_bytes(const char *name, const void *bytes, size_t length)
{
	static char paths[8][128];
	static size_t calls;
	char *path = paths[calls++ % COUNT_OF(paths)];

	if (folder_owner == 0) {
		folder_owner = getpid();
		if (mkdtemp(folder) == NULL || atexit(remove_folder) != 0)
			error_fatal("cannot make a scratch folder");
	}
	snprintf(path, sizeof paths[0], "%s/%s", folder, name);
	unlink(path); /* much quicker than truncating it, on ext4 */
	FILE *file = fopen(path, "wb");

	if (file == NULL || fwrite(bytes, 1, length, file) != length || fclose(file) != 0)
		error_fatal("cannot write a scratch file");
	return path;
}
