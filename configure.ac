AC_INIT([motes], [2.0.0])
AC_CONFIG_SRCDIR([src/app/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign subdir-objects -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AM_PROG_AR
AC_PROG_RANLIB
AC_REQUIRE_AUX_FILE([tap-driver.sh])
m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([pkg-config is missing (Debian: pkg-config)])])
PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"], [AC_MSG_ERROR([pkg-config is missing (Debian: pkg-config)])])

dnl MOTES_NEED(PREFIX, MODULE, DEBIAN-PACKAGE): all that are missing are named at once.
AC_DEFUN([MOTES_NEED], [PKG_CHECK_MODULES([$1], [$2], [],
	[missing_modules="$missing_modules $2" missing_packages="$missing_packages $3"])])
MOTES_NEED([NCURSES], [ncursesw], [libncurses-dev])
MOTES_NEED([TICKIT], [tickit >= 0.4], [libtickit-dev])
MOTES_NEED([UTF8PROC], [libutf8proc], [libutf8proc-dev])
MOTES_NEED([JANSSON], [jansson], [libjansson-dev])
AS_IF([test -n "$missing_modules"], [AC_MSG_ERROR([missing libraries:$missing_modules
On Debian or Ubuntu: apt-get install$missing_packages])])
# Its -D_XOPEN_SOURCE=600 would hide newer POSIX, and BSD's own, from every file.
NCURSES_CFLAGS=`echo "$NCURSES_CFLAGS" | sed 's/-D_XOPEN_SOURCE=[[0-9]]*//'`
# giflib has no pkg-config file, and Homebrew's folders are not the compiler's on Apple Silicon.
AS_IF([brew_prefix=`brew --prefix 2>/dev/null`],
	[CPPFLAGS="$CPPFLAGS -I$brew_prefix/include" LDFLAGS="$LDFLAGS -L$brew_prefix/lib"])
# Whichever iconv.h the other libraries' folders hold is the one that we will be built with.
motes_cppflags=$CPPFLAGS motes_ldflags=$LDFLAGS
CPPFLAGS="$CPPFLAGS $NCURSES_CFLAGS $TICKIT_CFLAGS $UTF8PROC_CFLAGS $JANSSON_CFLAGS"
LDFLAGS="$LDFLAGS `$PKG_CONFIG --libs-only-L ncursesw tickit libutf8proc jansson 2>/dev/null`"
# With its header, since GNU libiconv's renames the function, and libc may have one of the old name.
m4_define([MOTES_ICONV], [AC_LANG_PROGRAM([#include <iconv.h>], [return !iconv_open("", "");])])
AC_LINK_IFELSE([MOTES_ICONV], [], [LIBS="-liconv $LIBS"
	AC_LINK_IFELSE([MOTES_ICONV], [], [AC_MSG_ERROR([missing library: iconv])])])
CPPFLAGS=$motes_cppflags LDFLAGS=$motes_ldflags
AC_SEARCH_LIBS([sqrt], [m])
AC_CHECK_FUNCS([ppoll])
# The x87 keeps extra precision, so its frames would differ from other machines'.
AC_CHECK_DECL([__i386__], [AC_SUBST([ARITHMETIC_CFLAGS], ['-msse2 -mfpmath=sse'])])

dnl MOTES_LOADS(MACRO, NAME, MAJOR): a library that is opened at run time, by the name that the
dnl linker would have recorded.
AC_DEFUN([MOTES_LOADS], [AS_CASE([`uname`],
	[Darwin], [motes_library=lib$2.$3.dylib],
	[OpenBSD], [motes_library=lib$2.so],
	[motes_library=lib$2.so.$3])
	AC_DEFINE_UNQUOTED([$1], ["$motes_library"])])
AC_SEARCH_LIBS([dlopen], [dl])

AC_ARG_WITH([assimp], [AS_HELP_STRING([--without-assimp], [read only JSON models])], [], [with_assimp=auto])
have_assimp=no
AS_IF([test "$with_assimp" != no], [PKG_CHECK_MODULES([ASSIMP], [assimp], [have_assimp=yes], [:])])
AS_IF([test "$have_assimp" = yes], [
	assimp_major=`$PKG_CONFIG --modversion assimp | cut -d. -f1`
	MOTES_LOADS([ASSIMP_LIBRARY], [assimp], [$assimp_major])
], [test "$with_assimp" = yes], [AC_MSG_ERROR([missing library: assimp
On Debian or Ubuntu: apt-get install libassimp-dev])])
AC_SUBST([have_assimp])

AC_ARG_WITH([pictures], [AS_HELP_STRING([--without-pictures], [export no GIF or PNG, and use no font])], [], [with_pictures=auto])
have_pictures=no
picture_packages='libgif-dev libpng-dev libfreetype-dev libfontconfig-dev libharfbuzz-dev'
AS_IF([test "$with_pictures" != no], [PKG_CHECK_MODULES([PICTURES], [libpng16 freetype2 fontconfig harfbuzz],
	[AC_CHECK_HEADER([gif_lib.h], [have_pictures=yes])], [:])])
AS_IF([test "$have_pictures" = yes], [
	MOTES_LOADS([GIF_LIBRARY], [gif], [7])
	MOTES_LOADS([PNG_LIBRARY], [png16], [16])
	MOTES_LOADS([FREETYPE_LIBRARY], [freetype], [6])
	MOTES_LOADS([FONTCONFIG_LIBRARY], [fontconfig], [1])
	MOTES_LOADS([HARFBUZZ_LIBRARY], [harfbuzz], [0])
], [test "$with_pictures" = yes], [AC_MSG_ERROR([missing libraries: giflib, libpng, FreeType, fontconfig or HarfBuzz
On Debian or Ubuntu: apt-get install $picture_packages])])
AC_SUBST([have_pictures])
AM_CONDITIONAL([HAVE_PICTURES], [test "$have_pictures" = yes])

AC_ARG_WITH([gdk-pixbuf], [AS_HELP_STRING([--without-gdk-pixbuf], [show no picture as the page])], [], [with_gdk_pixbuf=auto])
have_pixbuf=no
AS_IF([test "$with_gdk_pixbuf" != no], [PKG_CHECK_MODULES([PIXBUF], [gdk-pixbuf-2.0], [have_pixbuf=yes], [:])])
AS_IF([test "$have_pixbuf" = yes], [
	MOTES_LOADS([PIXBUF_LIBRARY], [gdk_pixbuf-2.0], [0])
	PIXBUF_CFLAGS=`echo "$PIXBUF_CFLAGS" | sed 's/-pthread//; s/^-I/-isystem /; s/ -I/ -isystem /g'`
], [test "$with_gdk_pixbuf" = yes], [AC_MSG_ERROR([missing library: gdk-pixbuf
On Debian or Ubuntu: apt-get install libgdk-pixbuf-2.0-dev librsvg2-common])])
AC_SUBST([have_pixbuf])

# Where those libraries may be, for systems whose dlopen does not look there.
library_folders=
for word in $LDFLAGS `for module in assimp libpng16 freetype2 fontconfig harfbuzz gdk-pixbuf-2.0; do
		$PKG_CONFIG --variable=libdir $module 2>/dev/null | sed 's/^/-L/'; done | sort -u`; do
	folder=`echo "$word" | sed -n 's|^-L/|/|p'`
	test -z "$folder" || library_folders=$library_folders${library_folders:+:}$folder
done
AC_DEFINE_UNQUOTED([LIBRARY_FOLDERS], ["$library_folders"])

PKG_CHECK_MODULES([TEST], [check vterm zlib], [have_tests=yes], [have_tests=no])
AM_CONDITIONAL([HAVE_TEST_LIBRARIES], [test "$have_tests" = yes])
PKG_CHECK_MODULES([CHAFA], [chafa], [], [:])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
AC_MSG_NOTICE([models other than JSON (Debian: libassimp-dev): $have_assimp])
AC_MSG_NOTICE([pictures as the page (Debian: libgdk-pixbuf-2.0-dev librsvg2-common): $have_pixbuf])
AC_MSG_NOTICE([GIF and PNG export, and big letters from fonts (Debian: $picture_packages): $have_pictures])
AC_MSG_NOTICE([make check (Debian: check libvterm-dev zlib1g-dev; and libchafa-dev for make bench): $have_tests])
