#include "support/traffic.h"

/*
 * In these, {r} is any row, {c} any column and {n} a small count. {t} and {b} are rows of the upper
 * and lower half, {l} and {e} columns of the left and right half, and {p} is any byte's value.
 */
/* clang-format off */
static const char *const common[] = {
	/* Shells and their commands. */
	"word ", "word ", "total 12\r\n", "\r\n", "\r\n", "\r", "\t", "x\b \b",
	"a line that is long enough to run on into the next\r\n", "日本語", "e\u0301", "─┼─",
	"\033[01;34mdir\033[0m", "\033[K", "\r\033[K$ ", "\033[H\033[2J", "\r\033[J",
	"\033[?2004h", "\033[?2004l", "\033]0;title\a", "\033]133;D;0\a", "\033[{n} q",
	"\033[{n}@", "\033[{n}P", "\033[{n}A", "\033[{n}C", "\033[{n}D",
	"\0337\033[1;{l}H12:34\0338",
	/* Full-screen programs. */
	"\033[?1049h\033[22;0;0t\033[H\033[2J", "\033[?1049h\033[H\033[2J", "\033[?1049h\033[H\033[J",
	"\033[?1049h\033[?1049l", "\033[?1049h\033[?1049l", "\033[?1h\033=", "\033[?1l\033>", "\033[?25l", "\033[?12l\033[?25h", "\033[?1006;1000h",
	"\033[?1002h", "\033[?1003h", "\033[?1006;1000l", "\033[>4;2m", "\033[{r};{c}H", "\033[{r};{c}H",
	"\033[{r};{c}Htext", "\033[{r};{c}H\033[1K", "\033[{r}H\033[2K", "\033[{r}d", "\033[{c}G", "\033[{n}B",
	"\033[{r};{c}H\033[{n}X", "\033[{t};{b}r", "\033[r", "\033[r", "\033[{t};{b}r\033[{n}S",
	"\033[{t};{b}r\033[{n}T\033[r", "\033[r\033[{r}H\033[{n}L", "\033[r\033[{r}H\033[{n}M", "\r\033M",
	"\033[{r};{l}H=\033[{n}b", "\033(0lqqk\033(B", "\033[{r};{l}H\033[4hin\033[4l",
	"\033[?7l\033[{r};40Hz\033[?7h\033[{r}H", "\033[{r};36Hedges",
	/* Pens. */
	"\033[m", "\033[m", "\033(B\033[m", "\033[1m", "\033[7m", "\033[4m", "\033[27;24;22m", "\033[3{n}m",
	"\033[4{n}m", "\033[39;49m", "\033[38;5;{p}m", "\033[48;2;{p};{p};{p}m",
};

static const char *const odd[] = {
	"⚠\ufe0f mind", "👩\u200d💻", "\033[4:3mcurly\033[4:0m", "\033]8;;file:///\alink\033]8;;\a",
	"\033[?2K", "\033[?2J", "\033#8", "\033[?6h", "\033[?6l", "\033[4h", "\033[4l", "\033[?7l", "\033[?7h",
	"\033(0", "\033(B", "\0337", "\0338", "\n", "\b", "\033[{n}L", "\033[1J",
	"\0337\033[?47hold\033[?47l\0338", "\033[3g", "\033H", "\033[{n}Z", "\033c",
};

static const char *const margins[] = {
	"\033[?69h\033[{l};{e}s\033[{t};{b}r\033[{n}S\033[s\033[r",
	"\033[?69h\033[{t};10r\033[22;40s\033[10;22H\nright",
	"\033[?69h\033[1;20s\033[{r}H\033[{n}M", "\033[?69h\033[1;20s\033[{r}H\033[{n}L",
	"\033[?69h\033[s\033[r", "\033[?69l", "\033[32;{t};{l};{b};{e}$x", "\033[{t};{l};{b};{e}$z",
};
/* clang-format on */

static int number_for(char letter, struct random *random)
{
	static const struct {
		char letter;
		int first, last;
	} ranges[] = {{'r', 1, TRAFFIC_ROWS},
	              {'c', 1, TRAFFIC_COLS},
	              {'n', 1, 5},
	              {'t', 1, TRAFFIC_ROWS / 2},
	              {'b', TRAFFIC_ROWS / 2 + 1, TRAFFIC_ROWS},
	              {'l', 1, TRAFFIC_COLS / 2},
	              {'e', TRAFFIC_COLS / 2 + 1, TRAFFIC_COLS},
	              {'p', 16, 255}};
	size_t i = 0;

	while (ranges[i].letter != letter)
		i++;
	return ranges[i].first +
	       (int)random_below(random, (size_t)ranges[i].last - (size_t)ranges[i].first + 1);
}

void traffic_add(struct buffer *out, struct random *random, unsigned kinds)
{
	size_t lot = random_below(random, 40);
	const char *pattern = common[random_below(random, COUNT_OF(common))];

	if ((kinds & TRAFFIC_ODD) && lot < 2)
		pattern = odd[random_below(random, COUNT_OF(odd))];
	if ((kinds & TRAFFIC_MARGINS) && lot >= 34)
		pattern = margins[random_below(random, COUNT_OF(margins))];
	for (; *pattern != '\0'; pattern++) {
		if (*pattern == '{') {
			buffer_printf(out, "%d", number_for(pattern[1], random));
			pattern += 2;
		} else {
			buffer_add(out, pattern, 1);
		}
	}
}
