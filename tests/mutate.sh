#!/bin/sh
# Breaks one rule at a time in a copy of the tree, and fails unless a test notices.
# Golden frames are left out: they notice any change, and so prove nothing of the rule.
set -eu
top=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
git clone -q "$top" "$work"
cd "$work"
{ autoreconf -i && ./configure CFLAGS=-O1 && make -j2; } >/dev/null 2>&1
# Or every mutant would seem to be caught.
make -j2 check TESTS='tests/unit/run tests/pty/run' >/dev/null 2>&1 || {
	echo 'the tests fail with no mutation' >&2
	exit 2
}
survivors=0

# mutate FILE SED-COMMAND SUITE GROUP
mutate() {
	sed "$2" "src/$1" >mutant
	if cmp -s mutant "src/$1"; then
		result='DOES NOT APPLY'
	elif ! { cp mutant "src/$1" && make -j2 all "tests/$3/run"; } >/dev/null 2>&1; then
		result='DOES NOT BUILD'
	elif CK_RUN_CASE=$4 make check TESTS="tests/$3/run" >/dev/null 2>&1; then
		result=SURVIVED
	else
		result=caught
		grep -h '^not ok' "tests/$3/run.log" | sed 's/^[^:]*:[^:]*:\([^:]*\).*/  by \1/' | head -n 1 >witness
	fi
	git checkout -q src
	printf '%s: %s %s\n' "$result" "$1" "$2"
	[ "$result" = caught ] && grep . witness || survivors=$((survivors + 1))
}

mutate sim/letters.c 's/DRAG 0\.95/DRAG 0.94/' unit reference
mutate effects/blackhole/light.c 's/GLOW_REACH 1\.5/GLOW_REACH 1.3/' unit blackhole
mutate effects/balls/balls.c 's|full_height) / 5|full_height) / 6|' unit balls
mutate effects/balls/arena.c 's/2 \* closing/1.99 * closing/' unit balls
mutate effects/fox/fox.c 's/{1, 1, 0\.35,/{1, 1, 0.34,/' unit reference
mutate effects/frost/frost.c 's/DISC_OPACITY 0\.35/DISC_OPACITY 0.3/' unit frost
mutate effects/rain/rain.c 's|1 / 20\.0|1 / 25.0|' unit weather
mutate effects/water.c 's|number / SPOT_SIZE|number / SPOT_SIZE * 0.7|' unit play
mutate sim/matter.c 's/define SEAM 0\.3F/define SEAM -0.3F/' unit matter
mutate sim/matter.c 's/define FIRST_CRACK 3\.0/define FIRST_CRACK -3.0/' unit matter
mutate sim/scenery.c 's/scenery->page_version != world->page.version/false/' unit entrances
mutate effects/balls/glass.c 's/MAGNIFYING 0\.42F/MAGNIFYING 0.0F/' unit light
mutate pages/typeset.c 's/next->joint == JOINT_NEW_LINE/false/' unit pages
mutate fit/fitter.c 's/look, glyph, ink\.number, ground\.number/look, glyph, ground.number, ground.number/' unit colour
mutate fit/look.c 's/is_reversed ? fg : bg/(struct tone){OWN_BACKGROUND, bg.seen}/' unit colour
mutate fit/fills.c 's/\.glyph, ink, ground, 0/.glyph, ground, ink, 0/' unit fit
mutate fit/matcher.c 's/miss \* miss - 2 \* deviation/miss * miss + 2 * deviation/' unit fit
mutate fit/develop.c 's/SPILL 0\.22F/SPILL 0.0F/' unit canvas
mutate output/chooser.c 's/^			wanted\[i\] = exact\[i\];//' unit stream
mutate output/chooser.c 's/AGEING 3.*F/AGEING 0.0F/' unit stream
mutate output/goal.h 's/if (shown\.glyph != goal->exact\.glyph)/if (false)/' unit stream
mutate effects/fireworks.c 's|FLASHES = 2 \* FASTEST_SECOND / 3|FLASHES = FASTEST_SECOND / 15|' unit flashes
mutate console/moves.c 's/state->margins.end_row - 1 : /state->rows->count - 1 : /' unit console
mutate app/idle/gate.c 's/NEXT_KEY_TIME 0\.5/NEXT_KEY_TIME 0.1/' unit waking
mutate term/session.c '/TCSANOW, &session->saved/d' pty exits
mutate term/session.c 's/\(MOUSE_OFF "\)\\033\[?1003l/\1/' pty exits
mutate term/session.c '/^	drain_input(session, /d' pty shell
mutate output/cursor.c "s/down, 'B'/down + 1, 'B'/" unit encoder
mutate output/screen.c 's/if (at_edge || /if (/' unit encoder
mutate term/pacer.c 's/define QUEUE_TIME [0-9.]*/define QUEUE_TIME 0.5/' unit pacer
[ $survivors = 0 ]
