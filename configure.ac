AC_INIT([motes], [1.0.0])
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
AC_CHECK_FUNCS([ppoll])
# The x87 keeps extra precision, so its frames would differ from other machines'.
AC_CHECK_DECL([__i386__], [AC_SUBST([ARITHMETIC_CFLAGS], ['-msse2 -mfpmath=sse'])])

AC_ARG_WITH([assimp], [AS_HELP_STRING([--without-assimp], [read only JSON models])], [], [with_assimp=auto])
have_assimp=no
AS_IF([test "$with_assimp" != no], [PKG_CHECK_MODULES([ASSIMP], [assimp], [have_assimp=yes], [:])])
AS_IF([test "$have_assimp" = yes], [
	# It is opened at run time, by the name that the linker would have recorded.
	assimp_major=`$PKG_CONFIG --modversion assimp | cut -d. -f1`
	AS_CASE([`uname`],
		[Darwin], [assimp_library=`$PKG_CONFIG --variable=libdir assimp`/libassimp.$assimp_major.dylib],
		[OpenBSD], [assimp_library=libassimp.so],
		[assimp_library=libassimp.so.$assimp_major])
	AC_DEFINE_UNQUOTED([ASSIMP_LIBRARY], ["$assimp_library"])
	AC_SEARCH_LIBS([dlopen], [dl])
], [test "$with_assimp" = yes], [AC_MSG_ERROR([missing library: assimp
On Debian or Ubuntu: apt-get install libassimp-dev])])
AC_SUBST([have_assimp])

PKG_CHECK_MODULES([TEST], [check vterm zlib], [have_tests=yes], [have_tests=no])
AM_CONDITIONAL([HAVE_TEST_LIBRARIES], [test "$have_tests" = yes])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
AC_MSG_NOTICE([models other than JSON (Debian: libassimp-dev): $have_assimp])
AC_MSG_NOTICE([make check and make bench (Debian: check libvterm-dev): $have_tests])
