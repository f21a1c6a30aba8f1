AM_CPPFLAGS = -I$(srcdir)/src $(NCURSES_CFLAGS) $(TICKIT_CFLAGS) $(UTF8PROC_CFLAGS) \
	$(JANSSON_CFLAGS) $(ASSIMP_CFLAGS)
# Fused multiply-adds would make frames differ between machines.
AM_CFLAGS = -std=c11 -Wall -Wextra -ffp-contract=off -fno-math-errno
LDADD = libmotes.a $(NCURSES_LIBS) $(TICKIT_LIBS) $(UTF8PROC_LIBS) $(JANSSON_LIBS)
ARFLAGS = cr

bin_PROGRAMS = motes
motes_SOURCES = src/app/main.c

noinst_LIBRARIES = libmotes.a
libmotes_a_SOURCES = \
	src/app/arguments.c src/app/arguments.h \
	src/app/compare.c src/app/compare.h \
	src/app/compose.c src/app/compose.h \
	src/app/config.c src/app/config.h \
	src/app/controls.c src/app/controls.h \
	src/app/difference.c src/app/difference.h \
	src/app/display.c src/app/display.h \
	src/app/engine.c src/app/engine.h \
	src/app/golden.c src/app/golden.h \
	src/app/headless.c src/app/headless.h \
	src/app/help.c src/app/help.h \
	src/app/inputs.c src/app/inputs.h \
	src/app/live.c src/app/live.h \
	src/app/options.c src/app/options.h \
	src/app/overlay.c src/app/overlay.h \
	src/app/playlist.c src/app/playlist.h \
	src/app/recorder.c src/app/recorder.h \
	src/app/scene_list.c src/app/scene_list.h \
	src/app/settings.c src/app/settings.h \
	src/app/tempo.c src/app/tempo.h \
	src/app/themes.c src/app/themes.h \
	src/base/alloc.c src/base/alloc.h \
	src/base/bits.h \
	src/base/buffer.c src/base/buffer.h \
	src/base/clock.h \
	src/base/colour.c src/base/colour.h \
	src/base/error.c src/base/error.h \
	src/base/limits.h \
	src/base/lines.c src/base/lines.h \
	src/base/maths.c src/base/maths.h \
	src/base/option.c src/base/option.h \
	src/base/outfile.c src/base/outfile.h \
	src/base/random.c src/base/random.h \
	src/base/suggest.c src/base/suggest.h \
	src/base/ticks.c src/base/ticks.h \
	src/effects/balls.c \
	src/effects/balls_physics.c src/effects/balls_physics.h \
	src/effects/blackhole.c \
	src/effects/blackhole_physics.c src/effects/blackhole_physics.h \
	src/effects/fox.c src/effects/fox.h \
	src/effects/fox_mesh.c \
	src/effects/frost.c \
	src/effects/frost_ferns.c src/effects/frost_ferns.h \
	src/effects/list.c src/effects/list.h \
	src/effects/rain.c \
	src/effects/rain_lightning.c src/effects/rain_lightning.h \
	src/effects/rain_splash.c src/effects/rain_splash.h \
	src/effects/snow.c \
	src/effects/snow_drifts.c src/effects/snow_drifts.h \
	src/gfx/canvas.c src/gfx/canvas.h \
	src/gfx/cell.c src/gfx/cell.h \
	src/gfx/clusters.c src/gfx/clusters.h \
	src/gfx/glyphs.c src/gfx/glyphs.h \
	src/gfx/grid.c src/gfx/grid.h \
	src/gfx/look.c src/gfx/look.h \
	src/gfx/look_mono.c src/gfx/look_mono.h \
	src/gfx/mesh.h \
	src/gfx/page.c src/gfx/page.h \
	src/gfx/palette.c src/gfx/palette.h \
	src/gfx/quantise.c src/gfx/quantise.h \
	src/gfx/raster.c src/gfx/raster.h \
	src/gfx/shapes.c src/gfx/shapes.h \
	src/gfx/style.h \
	src/input/autopilot.c src/input/autopilot.h \
	src/input/escapes.c src/input/escapes.h \
	src/input/graphemes.c src/input/graphemes.h \
	src/input/layout.c src/input/layout.h \
	src/input/model.c src/input/model.h \
	src/input/model_assimp.c \
	src/input/model_draft.c \
	src/input/model_import.h \
	src/input/model_json.c \
	src/input/player.c src/input/player.h \
	src/input/script.c src/input/script.h \
	src/input/stand_in.c src/input/stand_in.h \
	src/input/text.c src/input/text.h \
	src/output/cast.c src/output/cast.h \
	src/output/changes.c src/output/changes.h \
	src/output/cursor.c src/output/cursor.h \
	src/output/encoder.c src/output/encoder.h \
	src/output/screen.c src/output/screen.h \
	src/output/sgr.c src/output/sgr.h \
	src/output/snapshot.c src/output/snapshot.h \
	src/sim/effect.h \
	src/sim/event.h \
	src/sim/keys.c src/sim/keys.h \
	src/sim/scene.c src/sim/scene.h \
	src/sim/world.h \
	src/term/caps.c src/term/caps.h \
	src/term/filter.c src/term/filter.h \
	src/term/keyboard.c src/term/keyboard.h \
	src/term/pacer.c src/term/pacer.h \
	src/term/session.c src/term/session.h \
	src/term/signals.c src/term/signals.h \
	src/term/wait.c src/term/wait.h

TEST_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/tests $(TEST_CFLAGS)
TEST_LDADD = tests/libsupport.a $(LDADD) $(TEST_LIBS)

EXTRA_LIBRARIES = tests/libsupport.a
tests_libsupport_a_CPPFLAGS = $(TEST_CPPFLAGS)
tests_libsupport_a_SOURCES = \
	tests/support/emulator.c tests/support/emulator.h \
	tests/support/fixture.c tests/support/fixture.h \
	tests/support/pty.c tests/support/pty.h \
	tests/support/wire.c tests/support/wire.h

EXTRA_PROGRAMS = bench/bench
bench_bench_CPPFLAGS = $(TEST_CPPFLAGS)
bench_bench_LDADD = $(TEST_LDADD)
bench_bench_SOURCES = \
	bench/baselines.h \
	bench/bench.h \
	bench/frames.c \
	bench/link.c \
	bench/main.c \
	bench/ncurses.c \
	bench/pipeline.c bench/pipeline.h \
	bench/process.c \
	bench/scaling.c \
	bench/tickit.c
