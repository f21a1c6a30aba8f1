#!/bin/sh
# Usage: gallery.sh   with motes on PATH. Makes docs/gallery, by motes --export alone.
set -eu
gallery=$(cd "$(dirname "$0")/.." && pwd)/docs/gallery
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
exec </dev/null
mkdir -p "$gallery"
rm -f "$gallery"/*

picture() {
	name=$1
	shift
	motes --font 'DejaVu Sans Mono:14' --size 64x18 --glyphs mosaic --color 24bit "$@" --export "$gallery/$name"
}

printf '0 press 16 7\n0-60 move 38 12\n60-120 move 60 10\n135 release\n230 quit\n' >hole
printf '0-40 move 55 4\n50-120 move 8 12\n130-170 move 32 9\n200 quit\n' >fox
printf '400 press 10 13\n400-420 move 22 5\n420-440 move 27 14\n440-460 move 40 5\n460-480 move 45 14\n480 quit\n' >wipe
printf '60 press 44 12\n60-100 move 30 17\n105 quit\n' >pull
printf '10 press 20 8\n12 release\n40 press 46 10\n42 release\n75 quit\n' >stones
cat >banner <<'END'
                 _
 _ __ ___   ___ | |_ ___  ___
| '_ ` _ \ / _ \| __/ _ \/ __|
| | | | | | (_) | ||  __/\__ \
|_| |_| |_|\___/ \__\___||___/

END

picture blackhole.gif blackhole --script hole --size 80x22 --fps 20
picture fox.gif fox --script fox --fps 20
picture banner.gif sand banner --inline -d 3 --fps 25
picture fire.gif fire -d 3.5 --fps 15 --color 256
picture fireworks.gif fireworks -d 3.5 --fps 15 --autopilot=off
picture balls.png balls banner --center -d 3 --seed 3 --balls-size 1.5 --balls-count 8
picture frost.png snow+frost --script wipe
picture rain.png rain -d 2.02 --seed 3 --rain-lightning on --rain-wind 2 --autopilot=off
picture snow.png snow banner --center -d 60 --autopilot=off --snow-count 200
picture sand.png sand -d 3.6 --autopilot=off
picture water.png water --script stones --water-drops 0
picture cloth.png cloth --script pull
picture flock.png flock -d 2.4 --autopilot=off
picture matrix.png matrix -d 2.5 --autopilot=off
du -ch "$gallery"/*
