#!/bin/sh
# Usage: ./setup.sh run [ARGUMENT]...   builds motes in ./build and runs it
#        ./setup.sh test                builds it and runs the tests
# On Debian and Ubuntu, both first install the packages that are missing.
set -eu
top=$(cd "$(dirname "$0")" && pwd)
packages='gcc libc6-dev make autoconf automake pkg-config libncurses-dev libtickit-dev
	libutf8proc-dev libjansson-dev libassimp-dev libgdk-pixbuf-2.0-dev librsvg2-common
	libgif-dev libpng-dev libfreetype-dev libfontconfig-dev libharfbuzz-dev fonts-dejavu-core'
test_packages='check libvterm-dev zlib1g-dev tmux git procps ncurses-term screen zsh fish mandoc asciinema
	assimp-testmodels gifsicle fonts-wqy-microhei imagemagick vim-tiny less htop
	xterm xvfb fonts-noto-color-emoji'

install_missing() {
	if ! command -v apt-get >/dev/null; then
		echo "Not Debian or Ubuntu. If the build fails, install your system's versions of: $*"
		return
	fi
	missing=
	for package; do
		dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
			missing="$missing $package"
	done
	[ -n "$missing" ] || return 0
	echo "Installing with apt-get:$missing"
	sudo=
	[ "$(id -u)" = 0 ] || sudo=sudo
	$sudo apt-get update -qq
	# shellcheck disable=SC2086
	$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $missing
}

build() {
	echo "Building in $top/build"
	[ -x "$top/configure" ] || autoreconf -i "$top"
	mkdir -p "$top/build"
	(cd "$top/build" && ../configure --quiet && make -s -j"$(getconf _NPROCESSORS_ONLN)" "$@")
}

# shellcheck disable=SC2086
case ${1:-} in
run)
	shift
	{ install_missing $packages && build; } </dev/null >&2
	exec "$top/build/motes" "$@"
	;;
test)
	install_missing $packages $test_packages ${EXTRA_PACKAGES:-}
	build check
	;;
*)
	sed -n '2,4s/^# //p' "$0" >&2
	exit 2
	;;
esac
