/* The pacer, against a simulated clock and link. */
#include "term/pacer.h"

#include <string.h>

#include "groups.h"
#include "support/wire.h"

#define SLOW ((struct wire){.rate = 16000, .delay = 0.05})
#define DISTANT ((struct wire){.rate = 10e6 / 8, .delay = 0.1})

struct link {
	struct pacer pacer;
	struct wire down, up;
	bool mute;
	int millisecond;
};

struct outcome {
	double rate, whole_frames; /* a second */
	double longest_wait;       /* of any byte */
	size_t most_queued;
};

static struct link link_open(struct pacer_setup setup, struct wire wire)
{
	struct link link = {.down = wire, .up = wire};

	pacer_init(&link.pacer, setup, 0);
	if (!setup.passive)
		wire_send(&link.down, "?", 1, 0);
	return link;
}

static void link_close(struct link *link)
{
	wire_free(&link->down);
	wire_free(&link->up);
}

static bool offer_frame(struct link *link, size_t size, double now)
{
	static const char zeros[8192];

	if (!pacer_has_room(&link->pacer, now))
		return false;
	if (pacer_probe(&link->pacer, now))
		wire_send(&link->down, "?", 1, now);
	wire_send(&link->down, zeros, size, now);
	if (pacer_send(&link->pacer, size, now))
		wire_send(&link->down, "?", 1, now);
	return true;
}

/* Offers a frame every 16 ms. */
static struct outcome run(struct link *link, size_t frame_size, int seconds)
{
	struct outcome outcome = {0};
	struct buffer arrived = {0};

	for (int end = link->millisecond + 1000 * seconds; link->millisecond < end;
	     link->millisecond++) {
		double now = link->millisecond / 1000.0;
		double sent_at = wire_receive(&link->down, &arrived, now);

		for (size_t i = 0; i < arrived.length && !link->mute; i++)
			if (arrived.data[i] == '?')
				wire_send(&link->up, "!", 1, now);
		outcome.rate += (double)arrived.length / seconds;
		outcome.longest_wait =
			greater(outcome.longest_wait, sent_at > 0 ? now - sent_at : 0);
		arrived.length = 0;
		for (wire_receive(&link->up, &arrived, now); arrived.length > 0; arrived.length--)
			pacer_acknowledge(&link->pacer, now);
		if (link->millisecond % 16 == 0)
			outcome.whole_frames +=
				(double)offer_frame(link, frame_size, now) / seconds;
		if (wire_backlog(&link->down) > outcome.most_queued)
			outcome.most_queued = wire_backlog(&link->down);
	}
	buffer_free(&arrived);
	return outcome;
}

static const size_t frame_sizes[] = {400, 2000, 8000};

START_TEST(a_slow_link_is_well_used_and_never_behind)
{
	struct link link = link_open((struct pacer_setup){.remote = true}, SLOW);

	run(&link, frame_sizes[_i], 2);
	struct outcome outcome = run(&link, frame_sizes[_i], 120);

	ck_assert_double_gt(outcome.rate, 0.85 * 16000);
	ck_assert_double_lt(outcome.longest_wait, 0.13 + (double)frame_sizes[_i] / 16000);
	ck_assert_double_eq_tol(pacer_rate(&link.pacer, 122), 16000, 1600);
	link_close(&link);
}
END_TEST

START_TEST(a_fast_distant_link_carries_every_frame)
{
	struct link link = link_open((struct pacer_setup){.remote = true}, DISTANT);

	run(&link, frame_sizes[_i], 3);
	ck_assert_double_gt(run(&link, frame_sizes[_i], 10).whole_frames, 60);
	link_close(&link);
}
END_TEST

START_TEST(a_frugal_run_uses_its_cap_on_a_fast_distant_link_and_no_more)
{
	struct link link =
		link_open((struct pacer_setup){.remote = true, .is_frugal = true}, DISTANT);

	run(&link, frame_sizes[_i], 3);
	ck_assert_double_eq_tol(run(&link, frame_sizes[_i], 20).rate / PACER_FRUGAL_RATE, 0.98,
	                        0.04);
	link_close(&link);
}
END_TEST

START_TEST(a_stall_leaves_a_bounded_backlog_and_no_lasting_harm)
{
	struct link link = link_open((struct pacer_setup){.remote = true}, _i ? DISTANT : SLOW);
	double rate = (run(&link, 3000, 3), run(&link, 3000, 3).rate);

	wire_stall(&link.down, 16);
	ck_assert_uint_lt(run(&link, 3000, 10).most_queued, _i ? 100000 : 7000);
	run(&link, 3000, 4);
	struct outcome after = run(&link, 3000, 5);

	ck_assert_double_gt(after.rate, 0.9 * rate);
	ck_assert_double_lt(after.longest_wait, 0.32);
	link_close(&link);
}
END_TEST

START_TEST(it_follows_a_link_that_changes)
{
	struct link link = link_open((struct pacer_setup){.remote = true},
	                             (struct wire){.rate = 1e6, .delay = 0.01});

	run(&link, 3000, 3);
	link.down.rate = 16000;
	link.down.delay = link.up.delay = 0.15;
	run(&link, 3000, 20);
	struct outcome outcome = run(&link, 3000, 10);

	ck_assert_double_gt(outcome.rate, 0.6 * 16000);
	ck_assert_double_lt(outcome.longest_wait, 0.45);
	link_close(&link);
}
END_TEST

static const struct {
	struct pacer_setup setup;
	bool mute;
	double rate;
} caps[] = {
	{{.remote = true}, true, PACER_MODEST_RATE},
	{{.remote = true, .passive = true}, false, PACER_MODEST_RATE},
	{{.remote = true, .cap = 50000}, true, 50000},
	{{.cap = 6000}, false, 6000},
	{{.remote = false}, false, 3000 / 0.016},
	{{.remote = false}, true, 3000 / 0.016},
};

START_TEST(a_link_that_cannot_be_measured_is_capped_only_if_remote)
{
	struct link link = link_open(caps[_i].setup, (struct wire){.rate = 1e8, .delay = 0.001});

	link.mute = caps[_i].mute;
	ck_assert(pacer_has_room(&link.pacer, 0));
	run(&link, 3000, 1);
	ck_assert_double_eq_tol(run(&link, 3000, 20).rate / caps[_i].rate, 1, 0.03);
	ck_assert_uint_le(link.pacer.flight_count, caps[_i].setup.passive ? 0 : 2);
	link_close(&link);
}
END_TEST

void add_pacer_tests(TCase *group)
{
	ADD_FOR_EACH(group, a_slow_link_is_well_used_and_never_behind, frame_sizes);
	ADD_FOR_EACH(group, a_fast_distant_link_carries_every_frame, frame_sizes);
	tcase_add_loop_test(group, a_frugal_run_uses_its_cap_on_a_fast_distant_link_and_no_more, 1,
	                    COUNT_OF(frame_sizes));
	tcase_add_loop_test(group, a_stall_leaves_a_bounded_backlog_and_no_lasting_harm, 0, 2);
	tcase_add_test(group, it_follows_a_link_that_changes);
	ADD_FOR_EACH(group, a_link_that_cannot_be_measured_is_capped_only_if_remote, caps);
}
