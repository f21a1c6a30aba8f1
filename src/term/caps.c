#include "term/caps.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define NCURSES_NOMACROS
#include <curses.h>
#include <term.h>

static const char *variable(const char *name)
{
	const char *value = getenv(name);

	return value != NULL ? value : "";
}

static bool starts_with(const char *text, const char *start)
{
	return strncmp(text, start, strlen(start)) == 0;
}

/* By name alone: over SSH the client's locale is often not installed on the server. */
static bool locale_is_utf8(void)
{
	static const char *const names[] = {"LC_ALL",     "LC_CTYPE",    "LANG",
	                                    "LC_COLLATE", "LC_MESSAGES", "LC_MONETARY",
	                                    "LC_NUMERIC", "LC_TIME"};

	for (size_t i = 0; i < COUNT_OF(names); i++)
		for (const char *at = variable(names[i]); *at != '\0'; at++)
			if (strncasecmp(at, "utf-8", 5) == 0 || strncasecmp(at, "utf8", 4) == 0)
				return true;
	return false;
}

/* Some terminals set COLORFGBG, which serves until an answer comes, or if none can. */
static bool background_is_light(void)
{
	const char *last = strrchr(variable("COLORFGBG"), ';');

	return last != NULL && (strcmp(last, ";7") == 0 || strcmp(last, ";15") == 0);
}

/* tigetstr gives -1, not NULL, for an extension that the entry lacks. */
static bool has(const char *name)
{
	const char *value = tigetstr(name);

	return value != NULL && (intptr_t)value != -1;
}

/* Without padding such as $<2>, which no terminal in use needs. */
static void copy_string(char *to, const char *from)
{
	size_t length = 0;

	for (; from != NULL && *from != '\0' && length < CAP_MAX_BYTES - 1; from++) {
		if (starts_with(from, "$<") && strchr(from, '>') != NULL)
			from = strchr(from, '>');
		else
			to[length++] = *from;
	}
	to[length] = '\0';
}

static void read_pair(struct cap_pair *pair, const char *on, const char *off)
{
	if (has(on) && has(off)) {
		copy_string(pair->on, tigetstr(on));
		copy_string(pair->off, tigetstr(off));
	}
}

static void read_terminfo(struct caps *caps)
{
	int colours = tigetnum("colors");

	caps->screen = (struct screen_caps){
		.absolute_column = has("hpa"),
		.erase_cells = has("ech"),
		.erase_in_colour = tigetflag("bce") > 0,
		.corner_scrolls = tigetflag("am") > 0 && tigetflag("xenl") <= 0,
	};
	caps->style.colours = colours >= 256 ? 256 : colours >= 16 ? 16 : colours >= 8 ? 8 : 0;
	for (size_t i = 0; i < ATTR_COUNT; i++)
		if (!has(attributes[i].terminfo))
			caps->style.missing_attrs |= attributes[i].bit;
	read_pair(&caps->alternate_screen, "smcup", "rmcup");
	read_pair(&caps->hidden_cursor, "civis", "cnorm");
	if (has("Sync")) {
		copy_string(caps->synchronized.on, tiparm(tigetstr("Sync"), 1));
		copy_string(caps->synchronized.off, tiparm(tigetstr("Sync"), 2));
	}
	caps->mouse = has("kmous");
}

/* A terminal that this machine has never heard of is newer than it, and follows xterm. */
static void assume_xterm(struct caps *caps)
{
	caps->style.colours = 256;
	caps->alternate_screen = (struct cap_pair){"\033[?1049h", "\033[?1049l"};
	caps->hidden_cursor = (struct cap_pair){"\033[?25l", "\033[?25h"};
	caps->mouse = true;
}

static bool read_entry(struct caps *caps, const char *name, int fd)
{
	int status;

	if (setupterm(name, fd, &status) != OK) {
		assume_xterm(caps);
		return status != 1; /* known, but it prints on paper */
	}
	bool is_ansi = has("cup") && starts_with(tigetstr("cup"), "\033[");

	read_terminfo(caps);
	del_curterm(cur_term);
	return is_ansi;
}

bool caps_detect(struct caps *caps, int fd, struct error *error)
{
	const char *name = variable("TERM");
	/* The Linux console's fonts have no braille, and its kmous is for gpm. */
	bool plain = starts_with(name, "linux") ||
	             (starts_with(name, "vt") && isdigit((unsigned char)name[2]));

	*caps = (struct caps){0};
	if (name[0] == '\0')
		return error_set(error, "TERM is not set; try TERM=xterm-256color, or --snapshot");
	if (strcmp(name, "dumb") == 0 || !read_entry(caps, name, fd))
		return error_set(
			error,
			"TERM=%s has no ANSI cursor moves; try TERM=xterm-256color, or --snapshot",
			name);
	caps->mouse = caps->mouse && !plain;
	caps->multiplexer = starts_with(name, "tmux") || starts_with(name, "screen") ||
	                    variable("TMUX")[0] != '\0' || variable("STY")[0] != '\0';
	/* GNU screen passes queries on, and the late replies can land in another window. */
	caps->modern = caps->mouse && (!caps->multiplexer || variable("TMUX")[0] != '\0');
	caps->remote = variable("SSH_CONNECTION")[0] != '\0' || variable("SSH_CLIENT")[0] != '\0' ||
	               variable("SSH_TTY")[0] != '\0';
	caps->style.ascii_only = !locale_is_utf8();
	caps->style.glyphs = plain || caps->style.ascii_only ? GLYPHS_ASCII : GLYPHS_BRAILLE;
	caps->style.light = background_is_light();
	/* Many terminals that set this call themselves plain xterm. */
	if (!plain && (strcmp(variable("COLORTERM"), "truecolor") == 0 ||
	               strcmp(variable("COLORTERM"), "24bit") == 0))
		caps->style.colours = 256;
	if (variable("NO_COLOR")[0] != '\0')
		caps->style.colours = 0;
	return true;
}
