#!/bin/sh
# Usage: contact-sheet.sh SCENE OUT.png [OPTION]...   with motes on PATH, and ImageMagick
# Shows a scene over a logo, a log and a bare prompt: a row for each, and a column for each of TIMES.
set -eu
[ $# -ge 2 ] || {
	sed -n '2,3s/^# //p' "$0" >&2
	exit 2
}
scene=$1 sheet=$2
shift 2
times=${TIMES:-0.8 1.6 2.4 6 12}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
exec </dev/null

awk 'BEGIN {
	split("Fix the parser when a line ends in the middle of a sequence|Keep the cursor where cat would leave it|" \
		"Add a test for a resize while the button is down, and mend what it found|Say which file is too large|" \
		"Draw the rim before the highlight", subjects, "|")
	for (line = 0; line < 100; line++)
		printf "\033[33m%07x\033[m %s%s\n", (line + 3) * 40503 * 4099 % 268435456,
			line % 7 == 0 ? "(\033[1;32mtopic\033[m) " : "", subjects[line * 3 % 5 + 1]
}' >"$work/log"
printf '\033[1;32muser@host\033[m:\033[1;34m~\033[m$ ' >"$work/prompt"

count=0
for page in '--big --message=motes' "$work/log" "$work/prompt"; do
	for time in $times; do
		count=$((count + 1))
		# shellcheck disable=SC2086
		motes "$scene" $page --entrance on --color 24bit --glyphs mosaic --font monospace:10 \
			--duration "$time" "$@" --export "$work/$((100 + count)).png"
	done
done
montage "$work"/*.png -tile x3 -geometry +3+3 -background gray40 "$sheet"
