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
MOTES_NEED([TICKIT], [tickit], [libtickit-dev])
MOTES_NEED([UTF8PROC], [libutf8proc], [libutf8proc-dev])
MOTES_NEED([JANSSON], [jansson], [libjansson-dev])
AS_IF([test -n "$missing_modules"], [AC_MSG_ERROR([missing libraries:$missing_modules
On Debian or Ubuntu: apt-get install$missing_packages])])
# Its -D_XOPEN_SOURCE=600 would hide newer POSIX, and BSD's own, from every file.
NCURSES_CFLAGS=`echo "$NCURSES_CFLAGS" | sed 's/-D_XOPEN_SOURCE=[[0-9]]*//'`
AC_SEARCH_LIBS([sqrt], [m])
AC_SEARCH_LIBS([iconv_open], [iconv])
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

AC_ARG_WITH([pictures], [AS_HELP_STRING([--without-pictures], [export no GIF or PNG])], [], [with_pictures=auto])
have_pictures=no
picture_packages='libgif-dev libpng-dev libfreetype-dev libfontconfig-dev'
AS_IF([test "$with_pictures" != no], [PKG_CHECK_MODULES([PICTURES], [libpng16 freetype2 fontconfig],
	[AC_CHECK_HEADER([gif_lib.h], [have_pictures=yes])], [:])])
AS_IF([test "$have_pictures" = yes], [
	MOTES_LOADS([GIF_LIBRARY], [gif], [7])
	MOTES_LOADS([PNG_LIBRARY], [png16], [16])
	MOTES_LOADS([FREETYPE_LIBRARY], [freetype], [6])
	MOTES_LOADS([FONTCONFIG_LIBRARY], [fontconfig], [1])
], [test "$with_pictures" = yes], [AC_MSG_ERROR([missing libraries: giflib, libpng, FreeType or fontconfig
On Debian or Ubuntu: apt-get install $picture_packages])])
AC_SUBST([have_pictures])
AM_CONDITIONAL([HAVE_PICTURES], [test "$have_pictures" = yes])

PKG_CHECK_MODULES([TEST], [check vterm zlib], [have_tests=yes], [have_tests=no])
AM_CONDITIONAL([HAVE_TEST_LIBRARIES], [test "$have_tests" = yes])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
AC_MSG_NOTICE([models other than JSON (Debian: libassimp-dev): $have_assimp])
AC_MSG_NOTICE([GIF and PNG export (Debian: $picture_packages): $have_pictures])
AC_MSG_NOTICE([make check and make bench (Debian: check libvterm-dev zlib1g-dev): $have_tests])
