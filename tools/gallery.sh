#!/bin/sh
# Usage: gallery.sh   with motes on PATH. Makes docs/gallery from a real xterm on a private display.
# Needs Debian's xvfb, xterm, imagemagick, gifsicle and fonts-dejavu-core.
set -eu
gallery=$(cd "$(dirname "$0")/.." && pwd)/docs/gallery
work=$(mktemp -d)
server=
trap 'kill $server; rm -rf "$work"' EXIT
mkdir -p "$gallery"
cd "$work"
mkfifo display
Xvfb -displayfd 3 -nolisten tcp -screen 0 1200x800x24 3>display 2>/dev/null &
server=$!
DISPLAY=:$(head -n 1 display)
export DISPLAY LC_ALL=C.UTF-8

# shoot BACKGROUND TICKS ARGUMENT...: leaves a picture of each frame in ./frame-*.png.
shoot() {
	background=$1 ticks=$2
	shift 2
	[ "$background" = dark ] && colours='-bg black -fg gray85' || colours='-bg white -fg black'
	rm -f frame-*
	motes "$@" --background "$background" --format ansi --snapshot "$ticks" |
		sed '/^--- tick/d' | split -l 24 -d -a 3 - frame-
	# shellcheck disable=SC2016,SC2086
	xterm -fa 'DejaVu Sans Mono' -fs 11 -b 6 -geometry 80x24+0+0 $colours -e sh -c '
		for frame in frame-???; do
			printf "\033[?25l\033[H\033[2J%s" "$(cat "$frame")"
			sleep 0.25
			import -window "$WINDOWID" "$frame.png"
		done'
}

still() {
	name=$1
	shift
	shoot "$@"
	convert frame-000.png -strip "$gallery/$name.png"
}

animation() {
	name=$1
	shift
	shoot "$@"
	convert -delay 7 frame-*.png +dither gif:- | gifsicle -w -O3 --colors 64 >"$gallery/$name.gif"
}

printf '8 press 16 7\n8-70 move 38 14\n70-130 move 60 10\n150 release\n' >hole.script
printf '0-40 move 55 8\n50-120 move 24 11\n130-170 move 40 8\n' >fox.script
printf '430 press 14 15\n430-450 move 30 7\n450-470 move 34 16\n470-490 move 50 7\n490-510 move 54 16\n510-530 move 68 8\n' >wipe.script
printf '%s\n' 'M O T E S' '' '' '' 'snow settles on your text' >banner
motes --list | head -n 6 >list

animation blackhole dark 0-300/4 blackhole --script hole.script
animation fox dark 0-200/4 fox --script fox.script --fox-size 1.2
still frost dark 540 snow+frost --script wipe.script
still balls dark 200 balls list --seed 3 --balls-size 1.3 --balls-count 9
still rain dark 121 rain --seed 3 --rain-lightning on --rain-splash on --rain-wind 2 --rain-intensity 60
still snow dark 6000 snow banner --center --snow-settle on
still light light 100 blackhole --script hole.script
du -ch "$gallery"/*
