AM_CPPFLAGS = -I$(srcdir)/src $(NCURSES_CFLAGS) $(TICKIT_CFLAGS) $(UTF8PROC_CFLAGS) \
	$(JANSSON_CFLAGS) $(ASSIMP_CFLAGS) $(PICTURES_CFLAGS) $(PIXBUF_CFLAGS)
# Fused multiply-adds would make frames differ between machines.
AM_CFLAGS = -std=c11 -Wall -Wextra -ffp-contract=off -fno-math-errno $(ARITHMETIC_CFLAGS)
LDADD = libmotes.a $(NCURSES_LIBS) $(TICKIT_LIBS) $(UTF8PROC_LIBS) $(JANSSON_LIBS)
ARFLAGS = cr

bin_PROGRAMS = motes
motes_SOURCES = src/app/main.c

noinst_LIBRARIES = libmotes.a
libmotes_a_SOURCES = \
	src/app/compose.c src/app/compose.h \
	src/app/engine.c src/app/engine.h \
	src/app/headless/exports.c \
	src/app/headless/headless.c src/app/headless/headless.h \
	src/app/headless/run.h \
	src/app/headless/snapshots.c \
	src/app/idle/activity.c src/app/idle/activity.h \
	src/app/idle/directory.c src/app/idle/directory.h \
	src/app/idle/gate.c src/app/idle/gate.h \
	src/app/idle/guest.c src/app/idle/guest.h \
	src/app/idle/host.h \
	src/app/idle/idle.c src/app/idle/idle.h \
	src/app/idle/init.c src/app/idle/init.h \
	src/app/idle/keeper.c src/app/idle/keeper.h \
	src/app/idle/loan.c src/app/idle/loan.h \
	src/app/idle/relay.c src/app/idle/relay.h \
	src/app/idle/shell.c src/app/idle/shell.h \
	src/app/idle/sleeper.c src/app/idle/sleeper.h \
	src/app/inline/banner.c src/app/inline/banner.h \
	src/app/inline/inline.c src/app/inline/inline.h \
	src/app/inputs.c src/app/inputs.h \
	src/app/live/controls.c src/app/live/controls.h \
	src/app/live/display.c src/app/live/display.h \
	src/app/live/live.c src/app/live/live.h \
	src/app/live/overlay.c src/app/live/overlay.h \
	src/app/live/tempo.c src/app/live/tempo.h \
	src/app/playlist.c src/app/playlist.h \
	src/app/provenance.c src/app/provenance.h \
	src/app/recorder.c src/app/recorder.h \
	src/base/alloc.c src/base/alloc.h \
	src/base/bits.h \
	src/base/buffer.c src/base/buffer.h \
	src/base/clock.h \
	src/base/colour.c src/base/colour.h \
	src/base/confined.c src/base/confined.h \
	src/base/environment.h \
	src/base/error.c src/base/error.h \
	src/base/lanes.h \
	src/base/library.c src/base/library.h \
	src/base/limits.h \
	src/base/lines.c src/base/lines.h \
	src/base/maths.c src/base/maths.h \
	src/base/moment.c src/base/moment.h \
	src/base/noise.c src/base/noise.h \
	src/base/option.c src/base/option.h \
	src/base/outfile.c src/base/outfile.h \
	src/base/random.c src/base/random.h \
	src/base/suggest.c src/base/suggest.h \
	src/base/ticks.c src/base/ticks.h \
	src/base/wait.c src/base/wait.h \
	src/compare/compare.c src/compare/compare.h \
	src/compare/difference.c src/compare/difference.h \
	src/compare/golden.c src/compare/golden.h \
	src/console/console.c src/console/console.h \
	src/console/editing.c \
	src/console/graphemes.c src/console/graphemes.h \
	src/console/model.h \
	src/console/modes.c src/console/modes.h \
	src/console/moves.c \
	src/console/pens.c src/console/pens.h \
	src/console/printing.c \
	src/console/rows.c src/console/rows.h \
	src/console/scanner.c src/console/scanner.h \
	src/console/sequences.c \
	src/effects/balls/arena.c src/effects/balls/arena.h \
	src/effects/balls/balls.c \
	src/effects/balls/glass.c src/effects/balls/glass.h \
	src/effects/blackhole/blackhole.c \
	src/effects/blackhole/hole.c src/effects/blackhole/hole.h \
	src/effects/blackhole/light.c \
	src/effects/blackhole/stars.c \
	src/effects/cloth/cloth.c \
	src/effects/cloth/weave.c src/effects/cloth/weave.h \
	src/effects/fire/fire.c \
	src/effects/fire/flames.c src/effects/fire/flames.h \
	src/effects/fireworks.c \
	src/effects/flock.c \
	src/effects/fox/face.c src/effects/fox/face.h \
	src/effects/fox/fox.c src/effects/fox/fox.h \
	src/effects/fox/mesh.c \
	src/effects/fox/perch.c src/effects/fox/perch.h \
	src/effects/frost/bokeh.c src/effects/frost/bokeh.h \
	src/effects/frost/ferns.c src/effects/frost/ferns.h \
	src/effects/frost/frost.c \
	src/effects/frost/haze.c src/effects/frost/haze.h \
	src/effects/frost/pane.c src/effects/frost/pane.h \
	src/effects/list.c src/effects/list.h \
	src/effects/matrix.c \
	src/effects/rain/lightning.c src/effects/rain/lightning.h \
	src/effects/rain/rain.c \
	src/effects/rain/street.c src/effects/rain/street.h \
	src/effects/sand.c \
	src/effects/snow/drifts.c src/effects/snow/drifts.h \
	src/effects/snow/mantle.c src/effects/snow/mantle.h \
	src/effects/snow/night.c src/effects/snow/night.h \
	src/effects/snow/snow.c \
	src/effects/water.c \
	src/fit/contrast.c src/fit/contrast.h \
	src/fit/develop.c src/fit/develop.h \
	src/fit/fills.c src/fit/fills.h \
	src/fit/fitter.c src/fit/fitter.h \
	src/fit/geometry.c src/fit/geometry.h \
	src/fit/glyphs.c src/fit/glyphs.h \
	src/fit/look.c src/fit/look.h \
	src/fit/matcher.c src/fit/matcher.h \
	src/fit/palette.c src/fit/palette.h \
	src/fit/picture.c src/fit/picture.h \
	src/fit/shape_tables.c \
	src/fit/stipple.c src/fit/stipple.h \
	src/fit/style.h \
	src/fit/target.h \
	src/gfx/bitmap.c src/gfx/bitmap.h \
	src/gfx/bloom.c src/gfx/bloom.h \
	src/gfx/canvas.c src/gfx/canvas.h \
	src/gfx/cell.c src/gfx/cell.h \
	src/gfx/clusters.c src/gfx/clusters.h \
	src/gfx/colours.c src/gfx/colours.h \
	src/gfx/depth.c src/gfx/depth.h \
	src/gfx/field.c src/gfx/field.h \
	src/gfx/glow.c src/gfx/glow.h \
	src/gfx/grid.c src/gfx/grid.h \
	src/gfx/mesh.h \
	src/gfx/page.c src/gfx/page.h \
	src/gfx/paint.h \
	src/gfx/patch.h \
	src/gfx/ramp.c src/gfx/ramp.h \
	src/gfx/raster.c src/gfx/raster.h \
	src/gfx/rgba.h \
	src/gfx/samples.h \
	src/gfx/shapes.c src/gfx/shapes.h \
	src/gfx/sheet.c src/gfx/sheet.h \
	src/gfx/strip.h \
	src/gfx/tile.c src/gfx/tile.h \
	src/gfx/warp.c src/gfx/warp.h \
	src/models/assimp.c \
	src/models/draft.c \
	src/models/import.h \
	src/models/json.c \
	src/models/model.c src/models/model.h \
	src/output/cast.c \
	src/output/changes.c src/output/changes.h \
	src/output/chooser.c src/output/chooser.h \
	src/output/codebook.c src/output/codebook.h \
	src/output/cursor.c src/output/cursor.h \
	src/output/encoder.c src/output/encoder.h \
	src/output/export.c src/output/export.h \
	src/output/flashes.c src/output/flashes.h \
	src/output/goal.h \
	src/output/route.c src/output/route.h \
	src/output/screen.c src/output/screen.h \
	src/output/search.c src/output/search.h \
	src/output/sgr.c src/output/sgr.h \
	src/output/snapshot.c src/output/snapshot.h \
	src/output/spill.c src/output/spill.h \
	src/output/stream.c src/output/stream.h \
	src/pages/alphabet.c src/pages/alphabet.h \
	src/pages/art.c src/pages/art.h \
	src/pages/built_in.c src/pages/built_in.h \
	src/pages/content.c src/pages/content.h \
	src/pages/dye.c src/pages/dye.h \
	src/pages/lettering.c src/pages/lettering.h \
	src/pages/phrase.c src/pages/phrase.h \
	src/pages/picture_end.c src/pages/picture_end.h \
	src/pages/picture_file.c src/pages/picture_file.h \
	src/pages/strokes.c src/pages/strokes.h \
	src/pages/typeset.c src/pages/typeset.h \
	src/script/autopilot.c src/script/autopilot.h \
	src/script/player.c src/script/player.h \
	src/script/script.c src/script/script.h \
	src/settings/appearance.c src/settings/appearance.h \
	src/settings/arguments.c src/settings/arguments.h \
	src/settings/config.c src/settings/config.h \
	src/settings/help.c src/settings/help.h \
	src/settings/options.c src/settings/options.h \
	src/settings/page_choice.c src/settings/page_choice.h \
	src/settings/scene_list.c src/settings/scene_list.h \
	src/settings/settings.c src/settings/settings.h \
	src/settings/themes.c src/settings/themes.h \
	src/sim/buckets.c src/sim/buckets.h \
	src/sim/effect.h \
	src/sim/entrance.c src/sim/entrance.h \
	src/sim/event.h \
	src/sim/fields.c src/sim/fields.h \
	src/sim/heap.c src/sim/heap.h \
	src/sim/keys.c src/sim/keys.h \
	src/sim/letters.c src/sim/letters.h \
	src/sim/matter.c src/sim/matter.h \
	src/sim/particles.c src/sim/particles.h \
	src/sim/scene.c src/sim/scene.h \
	src/sim/scenery.c src/sim/scenery.h \
	src/sim/shower.c src/sim/shower.h \
	src/sim/stages.c src/sim/stages.h \
	src/sim/world.h \
	src/term/caps.c src/term/caps.h \
	src/term/command.c src/term/command.h \
	src/term/keyboard.c src/term/keyboard.h \
	src/term/multiplexer.c src/term/multiplexer.h \
	src/term/pacer.c src/term/pacer.h \
	src/term/parser.c src/term/parser.h \
	src/term/process.c src/term/process.h \
	src/term/replies.c src/term/replies.h \
	src/term/session.c src/term/session.h \
	src/term/signals.c src/term/signals.h \
	src/term/sounding.c src/term/sounding.h \
	src/term/tty.c src/term/tty.h \
	src/term/typing.c src/term/typing.h \
	src/term/waking.c src/term/waking.h \
	src/text/decoder.c src/text/decoder.h \
	src/text/layout.c src/text/layout.h \
	src/text/pages.c \
	src/text/sniff.c src/text/sniff.h \
	src/text/text.c src/text/text.h
if HAVE_PICTURES
libmotes_a_SOURCES += \
	src/fonts/font.c src/fonts/font.h \
	src/fonts/sprite.c src/fonts/sprite.h \
	src/fonts/stamp.h \
	src/fonts/typeface.c src/fonts/typeface.h \
	src/output/pictures/boxes.c src/output/pictures/boxes.h \
	src/output/pictures/gif.c \
	src/output/pictures/image.c src/output/pictures/image.h \
	src/output/pictures/inks.c src/output/pictures/inks.h \
	src/output/pictures/png.c \
	src/output/pictures/stamps.c src/output/pictures/stamps.h
endif

dist_man_MANS = man/motes.1
dist_doc_DATA = COPYING NEWS docs/snapshots.md
bashdir = $(datadir)/bash-completion/completions
zshdir = $(datadir)/zsh/site-functions
fishdir = $(datadir)/fish/vendor_completions.d
dist_bash_DATA = completions/bash/motes
dist_zsh_DATA = completions/zsh/_motes
dist_fish_DATA = completions/fish/motes.fish

EXTRA_DIST = README.md setup.sh docs bench/ssh.sh tools/contact-sheet.sh tools/gallery.sh tests/data tests/golden tests/released \
	tests/lib.sh $(SHELL_TESTS) tests/mutate.sh tests/fuzz/run.sh tests/fuzz/fuzz.h \
	tests/fuzz/config.c tests/fuzz/golden.c tests/fuzz/input.c tests/fuzz/script.c \
	tests/fuzz/text.c

# Nothing below is needed to build or install.

EXTRA_LIBRARIES = tests/libsupport.a
EXTRA_PROGRAMS = bench/bench tests/chatter tests/pty/run tests/unit/run tools/describe
CLEANFILES = $(EXTRA_LIBRARIES) $(EXTRA_PROGRAMS)

TEST_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/tests $(TEST_CFLAGS)
TEST_LDADD = tests/libsupport.a $(LDADD) $(TEST_LIBS)

tests_libsupport_a_CPPFLAGS = $(TEST_CPPFLAGS)
tests_libsupport_a_SOURCES = \
	tests/support/emulator.c tests/support/emulator.h \
	tests/support/fixture.c tests/support/fixture.h \
	tests/support/pty.c tests/support/pty.h \
	tests/support/suite.c tests/support/suite.h \
	tests/support/traffic.c tests/support/traffic.h \
	tests/support/wire.c tests/support/wire.h

tests_unit_run_CPPFLAGS = $(TEST_CPPFLAGS)
tests_unit_run_LDADD = $(TEST_LDADD)
tests_unit_run_SOURCES = \
	tests/unit/balls.c \
	tests/unit/base.c \
	tests/unit/blackhole.c \
	tests/unit/canvas.c \
	tests/unit/colour.c \
	tests/unit/console.c \
	tests/unit/effects.c \
	tests/unit/encoder.c \
	tests/unit/engine.c \
	tests/unit/entrances.c \
	tests/unit/fit.c \
	tests/unit/flashes.c \
	tests/unit/fox.c \
	tests/unit/frost.c \
	tests/unit/groups.h \
	tests/unit/leaving.c \
	tests/unit/letters.c \
	tests/unit/light.c \
	tests/unit/main.c \
	tests/unit/matter.c \
	tests/unit/meetings.c \
	tests/unit/options.c \
	tests/unit/pacer.c \
	tests/unit/pages.c \
	tests/unit/parser.c \
	tests/unit/play.c \
	tests/unit/reference.c \
	tests/unit/script.c \
	tests/unit/stream.c \
	tests/unit/text.c \
	tests/unit/waking.c \
	tests/unit/weather.c

tests_pty_run_CPPFLAGS = $(TEST_CPPFLAGS)
tests_pty_run_LDADD = $(TEST_LDADD)
tests_pty_run_SOURCES = \
	tests/pty/exits.c \
	tests/pty/idle.c \
	tests/pty/input.c \
	tests/pty/main.c \
	tests/pty/shell.c \
	tests/pty/terminal.c tests/pty/terminal.h \
	tests/pty/types.c

bench_bench_CPPFLAGS = $(TEST_CPPFLAGS) $(CHAFA_CFLAGS)
bench_bench_LDADD = $(TEST_LDADD) $(CHAFA_LIBS)
bench_bench_SOURCES = \
	bench/baselines.h \
	bench/bench.h \
	bench/chafa.c \
	bench/clips.c bench/clips.h \
	bench/film.c bench/film.h \
	bench/frames.c \
	bench/greedy.c \
	bench/judge.c bench/judge.h \
	bench/layout.c \
	bench/link.c \
	bench/main.c \
	bench/matter.c \
	bench/ncurses.c \
	bench/pipeline.c bench/pipeline.h \
	bench/pixels.c \
	bench/plain.c \
	bench/process.c \
	bench/scaling.c \
	bench/tickit.c \
	bench/wrapper.c

tests_chatter_CPPFLAGS = $(TEST_CPPFLAGS)
tests_chatter_LDADD = $(TEST_LDADD)
tests_chatter_SOURCES = tests/chatter.c

tools_describe_SOURCES = tools/describe.c

SHELL_TESTS = tests/compare.test tests/determinism.test tests/errors.test tests/examples.test \
	tests/export.test tests/golden.test tests/idle.test tests/init.test tests/inline.test \
	tests/models.test tests/oracles.test tests/pages.test \
	tests/multiplexers.test tests/pictures.test tests/released.test tests/text.test tests/tree.test
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(srcdir)/build-aux/tap-driver.sh
TEST_LOG_DRIVER = $(LOG_DRIVER)
AM_TESTS_ENVIRONMENT = export top_srcdir='$(abs_srcdir)' have_assimp=$(have_assimp) have_pictures=$(have_pictures) \
	have_pixbuf=$(have_pixbuf) PATH='$(abs_builddir):$(abs_builddir)/tests:$(abs_builddir)/tools':"$$PATH";

if HAVE_TEST_LIBRARIES
check_DATA = tests/chatter$(EXEEXT) tools/describe$(EXEEXT)
TESTS = tests/pty/run$(EXEEXT) tests/unit/run$(EXEEXT) $(SHELL_TESTS)
else
check-local:
	@echo 'The tests need Check, libvterm and zlib (Debian: check libvterm-dev zlib1g-dev); install them and configure again.'
	@exit 1
endif

.PHONY: bench golden generated

# make bench PARTS='frames link' runs some parts only.
bench: motes$(EXEEXT) bench/bench$(EXEEXT)
	$(AM_TESTS_ENVIRONMENT) bench/bench $(PARTS) && \
		{ test -n '$(PARTS)' || $(SHELL) $(srcdir)/bench/ssh.sh '$(abs_builddir)/bench/bench'; }

golden: motes$(EXEEXT)
	$(AM_TESTS_ENVIRONMENT) UPDATE=1 $(SHELL) $(srcdir)/tests/golden.test

generated: tools/describe$(EXEEXT)
	for pair in man:$(dist_man_MANS) bash:$(dist_bash_DATA) zsh:$(dist_zsh_DATA) fish:$(dist_fish_DATA); do \
		file='$(srcdir)'/$${pair#*:}; \
		tools/describe $${pair%%:*} <"$$file" >"$$file.new" && mv "$$file.new" "$$file" || exit; \
	done
