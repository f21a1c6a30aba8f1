#include "app/inputs.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "base/wait.h"
#include "settings/config.h"
#include "settings/page_choice.h"
#include "term/tty.h"

void inputs_init(struct inputs *inputs)
{
	*inputs = (struct inputs){.settings = settings_create(),
	                          .text.fd = -1,
	                          .content.text = &inputs->text,
	                          .clock_start = HEADLESS_MOMENT};
}

static const struct clash {
	enum general_option one, other;
} clashes[] = {{OPT_SNAPSHOT, OPT_EXPORT}, {OPT_COMPARE, OPT_EXPORT}, {OPT_INLINE, OPT_RECORD},
               {OPT_IDLE, OPT_INLINE},     {OPT_IDLE, OPT_RECORD},    {OPT_IDLE, OPT_SNAPSHOT},
               {OPT_IDLE, OPT_COMPARE},    {OPT_IDLE, OPT_EXPORT}};

/* Not a pipe, which every sleep would need anew, and not a program. */
static bool is_plain_text_file(const char *path)
{
	struct stat status;

	return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) != 0;
}

static bool check_combination(const struct settings *settings, struct error *error)
{
	static const enum general_option read_options[] = {OPT_SCRIPT, OPT_CONFIG, OPT_COMPARE,
	                                                   OPT_PAGE};
	const char *record = settings->values[OPT_RECORD].text;
	const char *compare = settings->values[OPT_COMPARE].text;
	int readers = settings->text_path != NULL && strcmp(settings->text_path, "-") == 0;

	for (const enum general_option *option = read_options;
	     option < read_options + COUNT_OF(read_options); option++)
		readers += settings_given(settings, *option) &&
		           strcmp(settings->values[*option].text, "-") == 0;
	if (readers > 1)
		return error_set(error,
		                 "only one input can be standard input; put the others in files");
	for (const struct clash *clash = clashes; clash < clashes + COUNT_OF(clashes); clash++)
		if (settings_given(settings, clash->one) && settings_given(settings, clash->other))
			return error_set(error,
			                 "--%s and --%s cannot be used together; run motes twice",
			                 general_options[clash->one].name,
			                 general_options[clash->other].name);
	if (settings_given(settings, OPT_IDLE) && settings->text_path != NULL &&
	    !is_plain_text_file(settings->text_path))
		return error_set(
			error,
			"'%s' is no text or picture for --idle to show; put a command after --",
			settings->text_path);
	if (settings_given(settings, OPT_INIT) && !settings_given(settings, OPT_IDLE))
		return error_set(error, "--init needs --idle TIME");
	if (settings->values[OPT_UPDATE].on && (compare == NULL || strcmp(compare, "-") == 0))
		return error_set(error, "--update needs --compare and the name of a file");
	if (settings_given(settings, OPT_FORMAT) && compare == NULL &&
	    !settings_given(settings, OPT_SNAPSHOT))
		return error_set(error, "--format needs --snapshot TICKS");
	if (settings_given(settings, OPT_SIZE) && !settings_headless(settings))
		return error_set(
			error,
			"--size needs --snapshot or --export; a live run fills the terminal");
	if (record != NULL && strcmp(record, "-") == 0)
		return error_set(error, "--record needs a file of its own");
	return true;
}

static bool set_from_header(void *context, const char *name, const char *value, struct error *error)
{
	struct inputs *inputs = context;

	if (provenance_knows(name))
		return provenance_set(&inputs->recorded, name, value, error);
	return settings_set_named(inputs->settings, name, value, FROM_SCRIPT, error);
}

static bool is_same_file(const struct stat *output, const char *path)
{
	struct stat input;

	return path != NULL &&
	       (strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &input) : stat(path, &input)) == 0 &&
	       input.st_dev == output->st_dev && input.st_ino == output->st_ino;
}

/* Whether the run reads this file. The option `except` does not count. */
static bool is_input(const struct inputs *inputs, const struct stat *file, size_t except)
{
	const struct settings *settings = inputs->settings;
	bool found =
		is_same_file(file, settings->text_path) || is_same_file(file, inputs->config_path);

	for (size_t i = 0; i < settings->count; i++)
		if (settings->entries[i].spec->type == OPTION_FILE && i != except)
			found = found || is_same_file(file, settings->values[i].text);
	return found;
}

static bool check_output(const struct inputs *inputs, enum general_option option,
                         struct error *error)
{
	const struct settings *settings = inputs->settings;
	const char *path = settings->values[option].text;
	struct stat output;

	if (path == NULL || strcmp(path, "-") == 0 || stat(path, &output) != 0 ||
	    !S_ISREG(output.st_mode))
		return true;
	return !is_input(inputs, &output, option) ||
	       error_set(error,
	                 "--%s would replace '%s', an input of this run; choose another name",
	                 settings->entries[option].name, path);
}

static struct extent first_size(const struct settings *settings)
{
	struct extent size = {settings->values[OPT_SIZE].cols, settings->values[OPT_SIZE].rows};

	if (!settings_headless(settings) && settings->entries[OPT_SIZE].source != FROM_SCRIPT)
		tty_size(STDOUT_FILENO, &size.cols, &size.rows);
	return size;
}

/* Headless it must be asked for, so that an inherited pipe cannot hang a test. */
static bool may_read_input(const struct settings *settings)
{
	return !settings_headless(settings) && !settings_given(settings, OPT_IDLE) &&
	       !isatty(STDIN_FILENO);
}

/* Text that is piped in beats the config file's page, and so does a recording that had none. */
static bool choose_page(struct inputs *inputs, struct error *error)
{
	struct settings *settings = inputs->settings;
	struct stat input;
	bool is_piped = may_read_input(settings) && fstat(STDIN_FILENO, &input) == 0 &&
	                !S_ISCHR(input.st_mode);
	bool had_none =
		settings->entries[OPT_SEED].source == FROM_SCRIPT && !inputs->recorded.has_text;

	if (!settings_choose_page(settings, is_piped || had_none, error))
		return false;
	inputs->text.named = settings_name_page(settings);
	if (!inputs->text.named && may_read_input(settings))
		settings->text_path = "-";
	if (settings_given(settings, OPT_IDLE) && settings_given(settings, OPT_PAGE) &&
	    strcmp(settings->text_path, "-") == 0)
		return error_set(error, "--idle cannot show standard input; name a file");
	return !settings->values[OPT_INLINE].on || settings_name_page(settings) ||
	       error_set(error, "--inline needs a text; %s",
	                 settings_headless(settings)
	                         ? "give --message or a FILE, or add - to read standard input"
	                         : "pipe one in, or give --message or a FILE");
}

static void describe_content(struct inputs *inputs)
{
	const struct settings *settings = inputs->settings;
	const struct option_value *values = settings->values;

	inputs->text.follows = values[OPT_FOLLOW].on;
	inputs->text.centred =
		values[OPT_CENTER].on || (values[OPT_CLOCK].on && !values[OPT_INLINE].on);
	inputs->text.first_size = first_size(settings);
	inputs->content.is_big = values[OPT_BIG].on || values[OPT_CLOCK].on;
	inputs->content.is_banner = values[OPT_INLINE].on;
	inputs->content.shows_last_line =
		values[OPT_FOLLOW].on && settings->text_path != NULL && !values[OPT_INLINE].on;
	inputs->content.is_dyed = values[OPT_TEXT_COLORS].word != WORD_AUTO;
	inputs->keeps_real_time =
		values[OPT_CLOCK].on && !settings_headless(settings) && !inputs->recorded.has_start;
	if (inputs->recorded.has_start)
		inputs->clock_start = inputs->recorded.start;
	else if (inputs->keeps_real_time)
		inputs->clock_start = moment_now();
}

bool inputs_read_settings(struct inputs *inputs, struct error *error)
{
	struct settings *settings = inputs->settings;
	const char *script = settings->values[OPT_SCRIPT].text;
	bool headless = settings_headless(settings);

	if (!check_combination(settings, error))
		return false;
	if (script != NULL && !script_load(&inputs->script, script, set_from_header, inputs, error))
		return false;
	if (settings_given(settings, OPT_CONFIG))
		inputs->config_path = xstrdup(settings->values[OPT_CONFIG].text);
	else if (!headless)
		inputs->config_path = config_find();
	if (inputs->config_path != NULL && !config_read(settings, inputs->config_path, error))
		return false;
	settings_resolve(settings);
	if (!choose_page(inputs, error))
		return false;
	describe_content(inputs);
	return decoder_open(&inputs->text.decoder, settings->values[OPT_ENCODING].text, error) &&
	       check_output(inputs, OPT_RECORD, error) && check_output(inputs, OPT_EXPORT, error) &&
	       (!settings->values[OPT_UPDATE].on || check_output(inputs, OPT_COMPARE, error));
}

/* An effect's file is a model. One from the config is not read unless a scene shows it. */
static const char *model_path(const struct settings *settings)
{
	for (const struct setting *entry = settings->entries;
	     entry < settings->entries + settings->count; entry++)
		if (entry->effect != NULL && entry->spec->type == OPTION_FILE &&
		    (entry->source == FROM_COMMAND ||
		     scene_list_uses(&settings->scenes, entry->effect)))
			return settings_value(settings, entry)->text;
	return NULL;
}

bool inputs_show_time(struct inputs *inputs, struct moment moment)
{
	struct buffer time = {0};
	const struct buffer *shown = &inputs->text.bytes;

	bool is_new =
		moment_format(moment, inputs->settings->values[OPT_CLOCK_FORMAT].text, &time) &&
		(time.length + 1 != shown->length ||
	         memcmp(time.data, shown->data, time.length) != 0);

	if (is_new)
		text_set_message(&inputs->text, buffer_text(&time));
	buffer_free(&time);
	return is_new;
}

bool inputs_open_page(struct inputs *inputs, struct error *error)
{
	const struct settings *settings = inputs->settings;

	if (settings_given(settings, OPT_MESSAGE))
		text_set_message(&inputs->text, settings->values[OPT_MESSAGE].text);
	if (settings->values[OPT_CLOCK].on && !inputs_show_time(inputs, inputs->clock_start))
		return error_set(error, "--clock-format gives nothing, or over 1000 bytes");
	return settings->text_path == NULL || text_open(&inputs->text, settings->text_path, error);
}

bool inputs_read_content(struct inputs *inputs, struct error *error)
{
	const struct settings *settings = inputs->settings;
	const char *model = inputs->model_path = model_path(settings);
	const char *font = settings_big_font(settings);
	bool wait = settings_headless(settings) || settings->values[OPT_INLINE].on ||
	            settings_given(settings, OPT_RECORD);

	return (model == NULL || model_load(&inputs->model, model, error)) &&
	       (font == NULL || lettering_choose(&inputs->content.lettering, font, error)) &&
	       inputs_open_page(inputs, error) && text_await(&inputs->text, wait, error) &&
	       content_load(&inputs->content, error) &&
	       (provenance_check(&inputs->recorded, &inputs->text, model, font, error) ||
	        error_prefix(error, "%s", settings->values[OPT_SCRIPT].text));
}

bool inputs_check_unread(const struct inputs *inputs, double patience, struct error *error)
{
	struct stat status;
	int waiting = 0;

	if (inputs->text.named || isatty(STDIN_FILENO) || fstat(STDIN_FILENO, &status) != 0 ||
	    is_input(inputs, &status, OPT_EXPORT))
		return true;
	wait_for(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, clock_now() + patience);
	return ioctl(STDIN_FILENO, FIONREAD, &waiting) != 0 || waiting == 0 ||
	       error_set(
		       error,
		       "text is waiting on standard input; add - to show it, or </dev/null to leave it");
}

void inputs_warn(const struct inputs *inputs)
{
	text_warn(&inputs->text);
	content_warn(&inputs->content);
	provenance_warn(&inputs->recorded, &inputs->text,
	                inputs->settings->values[OPT_SCRIPT].text);
}

void inputs_free(struct inputs *inputs)
{
	content_free(&inputs->content);
	text_close(&inputs->text);
	model_free(&inputs->model);
	script_free(&inputs->script);
	free(inputs->config_path);
	settings_destroy(inputs->settings);
}
