# shellcheck shell=sh
# What the shell tests share. They report in TAP, run in a scratch folder, and find motes on PATH.
# shellcheck disable=SC2034
top=$(cd "${top_srcdir:-.}" && pwd)
scratch=$(mktemp -d)
tests_run=0
trap 'clean_up; cd /; rm -rf "$scratch"; echo "1..$tests_run"' EXIT
trap 'exit 2' HUP INT TERM
cd "$scratch" || exit 2
exec </dev/null
unset TMUX STY NO_COLOR COLORFGBG COLORTERM VTE_VERSION TERM_PROGRAM SSH_CONNECTION SSH_CLIENT SSH_TTY LC_ALL LC_CTYPE ZDOTDIR
unset MOTES_TTY ZELLIJ XTERM_VERSION
export LANG=C.UTF-8 HOME="$scratch" XDG_CONFIG_HOME="$scratch/config-home" SHELL=/bin/sh
export TMUX_TMPDIR="$scratch" SCREENDIR="$scratch/screens"

# check NAME COMMAND...
check() {
	name=$1
	shift
	tests_run=$((tests_run + 1))
	if ("$@") </dev/null >"$scratch/.log" 2>&1; then
		printf 'ok %d - %s\n' $tests_run "$name"
	else
		printf 'not ok %d - %s\n' $tests_run "$name"
		sed 's/^/# /' "$scratch/.log"
	fi
}

skip() {
	tests_run=$((tests_run + 1))
	echo "ok $tests_run # SKIP $1"
}

have() {
	command -v "$1" >/dev/null || {
		skip "$1 is not installed"
		return 1
	}
}

# refuses MESSAGE COMMAND...: status 2, no output, and one line that has MESSAGE and no escape.
refuses() {
	message=$1
	shift
	"$@" >out 2>err
	status=$?
	cat err
	[ $status = 2 ] && [ ! -s out ] && [ "$(wc -l <err)" -eq 1 ] && grep -qF -- "$message" err &&
		! grep -q "$(printf '\033')" err
}

# Tries a command until it succeeds. The limit is only there to end a hang.
eventually() {
	tries=0
	until said=$("$@" 2>&1); do
		tries=$((tries + 1))
		[ $tries -lt "${TRIES:-1200}" ] || {
			echo "waited in vain for: $*"
			printf '%s\n' "$said"
			pane
			return 1
		}
		sleep 0.05
	done
}

# The man page names each example's language in a comment before it.
from_man() {
	sed -n "/^\.\\\\\" example: $1\$/,/^\.EE/p" "$top/man/motes.1" |
		sed '/^\./d; s/\\-/-/g; s/\\(aq/'\''/g; s/\\&//g; s/\\e/\\/g'
}

# A private tmux serves as the real terminal.
terminal() {
	tmux -u -S "$scratch/terminal" -f /dev/null "$@"
}

# start COLS ROWS COMMAND: its status is in ./status once it has ended.
start() {
	rm -f status
	terminal has-session -t idle 2>/dev/null ||
		terminal new-session -d -s idle cat \; set -g status off \; set -g default-terminal tmux-256color
	terminal kill-session -t test 2>/dev/null
	printf '%s\n' "$3" >started.sh
	terminal new-session -d -s test -x "$1" -y "$2" -c "$PWD" \
		'trap : INT; sh -e started.sh; echo $? >status.new; mv status.new status; cat'
}

pane() {
	terminal capture-pane -p -t test "$@"
}

# The cursor, the modes and the margins.
pane_modes() {
	terminal display -p -t test '#{cursor_x},#{cursor_y} #{cursor_flag}#{alternate_on}#{keypad_flag}#{keypad_cursor_flag}#{insert_flag}#{wrap_flag}#{origin_flag}
		#{mouse_standard_flag}#{mouse_button_flag}#{mouse_all_flag}#{mouse_sgr_flag} #{scroll_region_upper},#{scroll_region_lower} #{pane_tabs}'
}

shows() {
	pane | grep -qF -- "$1"
}

shows_braille() {
	pane | LC_ALL=C grep -q "$(printf '\342[\240-\243]')"
}

lacks() {
	! shows "$1"
}

type_in() {
	# shellcheck disable=SC2059
	terminal send-keys -t test -l "$(printf "$1")"
}

ends_well() {
	eventually test -f status && [ "$(cat status)" = 0 ]
}

# Only the servers whose sockets or ids are in our scratch folder.
clean_up() {
	[ ! -f "$scratch/server.pid" ] || kill "$(cat "$scratch/server.pid")"
	for socket in "$scratch/terminal" "$scratch"/tmux-*/*; do
		[ ! -S "$socket" ] || tmux -S "$socket" kill-server 2>/dev/null
	done
	[ ! -d "$SCREENDIR" ] || screen -X quit >/dev/null 2>&1
}
