#!/bin/sh
# Usage: run.sh SECONDS [text|script|config|input|golden]...
# Fuzzes under ASan and UBSan, in ./fuzz. Needs clang with its runtime (libclang-rt-dev).
set -eu
top=$(cd "$(dirname "$0")/../.." && pwd)
seconds=$1
shift
[ $# -gt 0 ] || set -- text script config input golden
libraries='ncursesw tickit libutf8proc jansson'
flags="-g -O1 -D_GNU_SOURCE -DHAVE_PPOLL -I$top/src -I$top/tests -fno-sanitize-recover=all"

seed() {
	case $1 in
	text) cp "$top"/tests/golden/*.in "$top"/tests/data/texts/*.in "$2" ;;
	script) cp "$top"/tests/golden/*.script "$2" ;;
	config) printf '# c\ntheme = neon\nscenes = rain+fox,snow\nballs-colors = "#f00,red,9"\ncycle = 1.5m\nsize = 8x2\n' >"$2/seed" ;;
	input) printf '\033[<0;1;2M\033[M !!\033]11;rgb:ff/ff/ff\a\033[?2026;2\044y\033OA\033[1;5B\303\251q' >"$2/seed" ;;
	golden)
		printf -- '--- tick 0 ---\na\033[31mb\n\n' >"$2/text"
		echo '{"tick":0,"cols":2,"rows":2,"cells":[[["a",-1,-1],["b",1,-1,["bold"]]],[[" ",-1,-1],["",-1,-1]]]}' >"$2/json"
		;;
	esac
}

mkdir -p fuzz
cd fuzz
sources=$(find "$top/src" -name '*.c' ! -name main.c ! -path '*/pictures/*')
for name; do
	# shellcheck disable=SC2046,SC2086
	clang $flags -DLIBRARY_FOLDERS='""' -fsanitize=fuzzer,address,undefined -o "$name" "$top/tests/fuzz/$name.c" \
		"$top/tests/support/fixture.c" $sources $(pkg-config --libs $libraries) -lm
	mkdir -p "$name.corpus"
	seed "$name" "$name.corpus"
	"./$name" -max_total_time="$seconds" -max_len=600 -timeout=10 -artifact_prefix="$name." "$name.corpus"
done
