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

printf '0 press 70 11\n0-150 move 44 11\n165 release\n250 quit\n' >hole
printf '0-40 move 55 4\n50-120 move 8 12\n130-170 move 32 9\n200 quit\n' >fox
printf '400 wheel 5\n400 press 6 12\n400-420 move 16 9\n420-440 move 32 8\n445 quit\n' >wipe
printf '60 press 44 12\n60-100 move 30 17\n105 quit\n' >pull
printf '10 press 20 8\n12 release\n40 press 46 10\n42 release\n75 quit\n' >stones

picture blackhole.gif blackhole --big -m motes --script hole --size 80x22 --fps 20
picture fox.gif fox --script fox --fps 15
picture banner.gif rain --big -m motes --inline -d 3 --fps 25
picture fire.gif fire -d 3.5 --fps 15 --color 256 --entrance off
picture fireworks.gif fireworks -d 3.5 --fps 12 --autopilot=off --entrance off
picture balls.png balls --big -m motes -d 3 --seed 3 --balls-size 1.4 --balls-count 7
picture frost.png frost --big -m motes --frost-time 2 --script wipe
picture rain.png rain --big -m motes -d 2 --rain-wind 1.5 --autopilot=off
picture snow.png snow --big -m motes -d 25 --autopilot=off
picture sand.png sand -d 3.6 --autopilot=off
picture water.png water --script stones --water-drops 0
picture cloth.png cloth --script pull
picture flock.png flock -d 1.7 --autopilot=off
picture matrix.png matrix -d 9 --autopilot=off
du -ch "$gallery"/*
