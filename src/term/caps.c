#include "term/caps.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define NCURSES_NOMACROS
#include <curses.h>
#include <term.h>

#include "base/environment.h"
#include "base/option.h"

/* Sets a 24-bit colour, and asks for the pen: one that does not have it says so. */
#define ASK_PEN "\033[48;2;1;2;3m\033P$qm\033\\\033[m"
#define ASK_NAME "\033[>0q"
#define ASK_VERSION "\033[>c"

/* Not terminfo's, which would also stop the cursor blinking. */
static const struct cap_pair hidden_cursor = {"\033[?25l", "\033[?25h"};

/* As VTE numbers them. */
enum { VTE_TRUE_COLOURS = 3600, VTE_REPEATS = 5200, VTE_MOSAICS = 6000 };

struct features {
	bool true_colours, mosaics;
};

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

static void set_colours(struct caps *caps, int colours)
{
	caps->style.colours = is_set("NO_COLOR") ? 0 : colours;
}

static void set_features(struct caps *caps, struct features features)
{
	set_colours(caps, features.true_colours ? TRUE_COLOURS : caps->sure_colours);
	if (caps->style.glyphs != GLYPHS_ASCII)
		caps->style.glyphs = features.mosaics ? GLYPHS_MOSAIC : GLYPHS_MIXED;
}

static struct features features_of_vte(const char *version)
{
	long number = strtol(version, NULL, 10);

	return (struct features){number >= VTE_TRUE_COLOURS, number >= VTE_MOSAICS};
}

static struct features features_of_name(const char *name)
{
	for (const char *at = name; *at != '\0'; at++)
		for (const struct known_terminal *known = known_terminals;
		     known < known_terminals + COUNT_OF(known_terminals); known++)
			if (strncasecmp(at, known->name, strlen(known->name)) == 0)
				return (struct features){true, known->mosaics};
	return (struct features){false, false};
}

/*
 * A terminal started from another inherits these variables. So they count only if TERM names no
 * terminal in particular, and no other terminal has left its own beside them.
 */
static struct features features_by_hearsay(void)
{
	static const char *const marks[] = {
		"VTE_VERSION",  "TERM_PROGRAM", "XTERM_VERSION",       "KONSOLE_VERSION",  "NVIM",
		"VIM_TERMINAL", "INSIDE_EMACS", "ALACRITTY_WINDOW_ID", "TERMINAL_EMULATOR"};
	const char *term = variable("TERM");
	bool is_generic =
		strcmp(term, "xterm") == 0 ||
		starts_with_any(term, WORDS("xterm-256color", "xterm-color", "vte", "gnome"));
	struct features features = is_set("VTE_VERSION")
	                                   ? features_of_vte(variable("VTE_VERSION"))
	                                   : features_of_name(variable("TERM_PROGRAM"));
	int claimants = 0;

	for (size_t i = 0; i < COUNT_OF(marks); i++)
		claimants += is_set(marks[i]);
	return is_generic && claimants == 1 ? features : (struct features){false, false};
}

/* In a multiplexer most variables are those of whichever terminal started it. */
static void read_environment(struct caps *caps)
{
	const char *colorterm = variable("COLORTERM");
	/* tmux reduces what its terminal lacks. GNU screen only garbles it. */
	bool passes_true =
		!caps->is_relayed || (caps->multiplexer == MULTIPLEXER_TMUX && !is_set("STY"));
	struct features named = features_of_name(variable("TERM"));

	if (strcmp(colorterm, "truecolor") == 0 || strcmp(colorterm, "24bit") == 0)
		caps->sure_colours = max_int(caps->sure_colours, passes_true ? TRUE_COLOURS : 256);
	caps->is_hearsay = !named.true_colours && !caps->is_relayed;
	if (named.true_colours)
		caps->sure_colours = TRUE_COLOURS;
	set_features(caps, caps->is_hearsay ? features_by_hearsay() : named);
	caps->screen.blocks_spill = caps->is_hearsay && is_set("XTERM_VERSION");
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
	caps->screen.is_rewritten = caps->multiplexer != NO_MULTIPLEXER;
	/* After ssh from a local one, its variables are gone, and its replies do cross the link. */
	caps->is_relayed = caps->multiplexer != NO_MULTIPLEXER || starts_with(name, "tmux") ||
	                   starts_with(name, "screen");
	/* GNU screen passes queries on, and the late replies can land in another window. */
	caps->modern = caps->mouse && (!caps->is_relayed || caps->multiplexer == MULTIPLEXER_TMUX);
	caps->remote = is_set("SSH_CONNECTION") || is_set("SSH_CLIENT") || is_set("SSH_TTY");
	caps->style.ascii_only = !locale_is_utf8();
	caps->style.glyphs = plain || caps->style.ascii_only ? GLYPHS_ASCII : GLYPHS_MIXED;
	caps->style.backdrop = background_is_light() ? RGB_WHITE : RGB_BLACK;
	caps->sure_colours = caps->style.colours;
	set_colours(caps, caps->sure_colours);
	if (!plain)
		read_environment(caps);
	return true;
}

/* What the terminal says of itself beats any variable. */
static void believe(struct caps *caps, struct features features)
{
	caps->is_hearsay = false;
	set_features(caps, features);
}

/* Apple's Terminal, xterm.js and others say so. None that draws mosaics does. */
static bool is_vt100(const struct token *identity)
{
	return strtol(identity->bytes + strlen("\033[?"), NULL, 10) < 60;
}

static void read_pen(struct caps *caps, const char *reply)
{
	if (strstr(reply, "1:2:3") != NULL || strstr(reply, "1;2;3") != NULL)
		caps->sure_colours = TRUE_COLOURS;
	else if (strstr(reply, "48:5:") != NULL || strstr(reply, "48;5;") != NULL)
		caps->sure_colours = 256;
	else
		return;
	set_colours(caps, caps->sure_colours);
}

static void read_description(struct caps *caps, const char *reply)
{
	bool is_vte = starts_with(reply, "\033[>65;") || starts_with(reply, "\033[>61;");

	if (starts_with(reply, "\033P1$r")) {
		read_pen(caps, reply);
	} else if (starts_with(reply, "\033P>|")) {
		believe(caps, features_of_name(reply));
		caps->screen.blocks_spill = starts_with(reply, "\033P>|XTerm(");
	} else if (is_vte && features_of_vte(strchr(reply, ';') + 1).true_colours) {
		believe(caps, features_of_vte(strchr(reply, ';') + 1));
	} else if (starts_with(reply, "\033[>") && caps->is_hearsay) {
		believe(caps, (struct features){false, false});
	}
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
	} else if (reply->type == TOKEN_IDENTITY && caps->is_hearsay && is_vt100(reply)) {
		believe(caps, (struct features){false, false});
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

/* Apple's Terminal prints parts of queries that it does not know. */
const char *caps_further_queries(const struct caps *caps, const struct token *identity)
{
	return caps->modern && !caps->is_relayed && !is_vt100(identity)
	               ? ASK_PEN ASK_NAME ASK_VERSION
	               : "";
}
