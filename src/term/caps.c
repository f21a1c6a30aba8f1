#include "term/caps.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define NCURSES_NOMACROS
#include <curses.h>
#include <term.h>

#include "base/environment.h"

/* Sets a 24-bit colour, and asks for the pen: one that does not have it says so. */
#define ASK_PEN "\033[48;2;1;2;3m\033P$qm\033\\\033[m"
#define ASK_NAME "\033[>0q"
#define ASK_VERSION "\033[>c"

/* Not terminfo's, which would also stop the cursor blinking. */
static const struct cap_pair hidden_cursor = {"\033[?25l", "\033[?25h"};

/* As VTE numbers them. */
enum { VTE_TRUE_COLOURS = 3600, VTE_REPEATS = 5200, VTE_MOSAICS = 6000 };

/* Terminals with 24-bit colour, by a part of what they put in TERM, TERM_PROGRAM or a reply. */
static const struct known_terminal {
	const char *name;
	bool mosaics; /* it draws sextants and wedges itself, whatever the font */
} known_terminals[] = {{"kitty", true},    {"foot", true},       {"wezterm", true},
                       {"ghostty", true},  {"alacritty", false}, {"iterm", false},
                       {"contour", false}, {"konsole", false},   {"mintty", false},
                       {"-direct", false}};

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
		.delete_lines = has("dl"),
		.erase_in_colour = tigetflag("bce") > 0,
		.corner_scrolls = tigetflag("am") > 0 && tigetflag("xenl") <= 0,
	};
	caps->style.colours = colours >= 256 ? 256 : colours >= 16 ? 16 : colours >= 8 ? 8 : 0;
	if (tigetflag("RGB") > 0 || tigetflag("Tc") > 0 || has("setrgbf"))
		caps->style.colours = TRUE_COLOURS;
	for (size_t i = 0; i < ATTR_COUNT; i++)
		if (!has(attributes[i].terminfo))
			caps->style.missing_attrs |= attributes[i].bit;
	read_pair(&caps->alternate_screen, "smcup", "rmcup");
	if (has("civis") && has("cnorm"))
		caps->hidden_cursor = hidden_cursor;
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
	caps->hidden_cursor = hidden_cursor;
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

static void raise_style(struct caps *caps, bool true_colours, bool mosaics)
{
	if (true_colours && !is_set("NO_COLOR"))
		caps->style.colours = TRUE_COLOURS;
	if (mosaics && caps->style.glyphs == GLYPHS_MIXED)
		caps->style.glyphs = GLYPHS_MOSAIC;
}

static void recognise(struct caps *caps, const char *name)
{
	for (const char *at = name; *at != '\0'; at++)
		for (const struct known_terminal *known = known_terminals;
		     known < known_terminals + COUNT_OF(known_terminals); known++)
			if (strncasecmp(at, known->name, strlen(known->name)) == 0)
				raise_style(caps, true, known->mosaics);
}

static void recognise_vte(struct caps *caps, const char *version)
{
	long number = strtol(version, NULL, 10);

	raise_style(caps, number >= VTE_TRUE_COLOURS, number >= VTE_MOSAICS);
}

/* In a multiplexer most variables are those of whichever terminal started it. */
static void read_environment(struct caps *caps)
{
	const char *colorterm = variable("COLORTERM");
	bool says_true = strcmp(colorterm, "truecolor") == 0 || strcmp(colorterm, "24bit") == 0;
	/* tmux reduces what its terminal lacks. GNU screen only garbles it. */
	bool passes_true =
		!caps->is_relayed || (caps->multiplexer == MULTIPLEXER_TMUX && !is_set("STY"));

	if (says_true)
		caps->style.colours = max_int(caps->style.colours, 256);
	raise_style(caps, says_true && passes_true, false);
	if (caps->is_relayed)
		return;
	recognise(caps, variable("TERM"));
	recognise(caps, variable("TERM_PROGRAM"));
	if (!is_set("XTERM_VERSION")) /* which would have inherited it */
		recognise_vte(caps, variable("VTE_VERSION"));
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
	caps->multiplexer = multiplexer_find(fd);
	/* After ssh from a local one, its variables are gone, and its replies do cross the link. */
	caps->is_relayed = caps->multiplexer != NO_MULTIPLEXER || starts_with(name, "tmux") ||
	                   starts_with(name, "screen");
	/* GNU screen passes queries on, and the late replies can land in another window. */
	caps->modern = caps->mouse && (!caps->is_relayed || caps->multiplexer == MULTIPLEXER_TMUX);
	caps->remote = is_set("SSH_CONNECTION") || is_set("SSH_CLIENT") || is_set("SSH_TTY");
	caps->style.ascii_only = !locale_is_utf8();
	caps->style.glyphs = plain || caps->style.ascii_only ? GLYPHS_ASCII : GLYPHS_MIXED;
	caps->style.backdrop = background_is_light() ? RGB_WHITE : RGB_BLACK;
	if (!plain)
		read_environment(caps);
	if (is_set("NO_COLOR"))
		caps->style.colours = 0;
	return true;
}

static void read_description(struct caps *caps, const char *reply)
{
	bool is_vte = starts_with(reply, "\033[>65;") || starts_with(reply, "\033[>61;");

	if (starts_with(reply, "\033P1$r"))
		raise_style(caps, strstr(reply, "1:2:3") != NULL || strstr(reply, "1;2;3") != NULL,
		            false);
	if (starts_with(reply, "\033P>|"))
		recognise(caps, reply);
	if (is_vte)
		recognise_vte(caps, strchr(reply, ';') + 1);
	/* Only on its own word: many that lack REP borrow the TERM of one that has it. */
	if (starts_with(reply, "\033P>|XTerm(") || starts_with(reply, "\033P>|kitty") ||
	    starts_with(reply, "\033P>|foot") ||
	    (is_vte && strtol(strchr(reply, ';') + 1, NULL, 10) >= VTE_REPEATS))
		caps->screen.repeats = true;
}

bool caps_learn(struct caps *caps, const struct token *reply)
{
	struct style before = caps->style;

	if (reply->type == TOKEN_SYNCHRONIZED) {
		caps->synchronized = (struct cap_pair){"\033[?2026h", "\033[?2026l"};
	} else if (reply->type == TOKEN_DESCRIPTION) {
		read_description(caps, reply->bytes);
	} else if (reply->type == TOKEN_COLOUR && reply->entry == TOKEN_BACKDROP) {
		caps->style.backdrop = reply->colour;
	} else if (reply->type == TOKEN_COLOUR) {
		caps->style.basic[reply->entry] = reply->colour;
		caps->style.basic_known |= 1U << reply->entry;
	}
	return memcmp(&before, &caps->style, sizeof before) != 0;
}

/* Apple's Terminal prints parts of queries that it does not know, and says that it is a VT100. */
const char *caps_further_queries(const struct caps *caps, const struct token *identity)
{
	bool is_vt100 = strtol(identity->bytes + strlen("\033[?"), NULL, 10) < 60;

	return caps->modern && !caps->is_relayed && !is_vt100 ? ASK_PEN ASK_NAME ASK_VERSION : "";
}
