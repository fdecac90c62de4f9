// SPDX-License-Identifier: GPL-2.0-only
/*
 * With more events than counters, they take turns: each runs, none all the time, and a group only
 * as a whole. Only the case's time limit ends the wait for a turn.
 */
#include "harness/lib/hardware.h"
#include "harness/lib/test.h"

RUN_ALONE;

#define ROUNDS 100000

static void await_turns(const struct event *events, int nr)
{
	for (int i = 0; i < nr; i++) {
		struct counts counts;

		do {
			loop_run(ROUNDS);
			counts = COUNTS(&events[i]);
			ASSERT_LE(counts.time_running, counts.time_enabled);
		} while (!counts.member[0].value || counts.time_running == counts.time_enabled);
	}
}

static void start_copies(struct event *copies, int nr, struct event event)
{
	for (int i = 0; i < nr; i++) {
		copies[i] = flexible(event);
		ASSERT_OPEN(&copies[i], NO_GROUP);
		ENABLE(&copies[i]);
	}
}

TEST(each_event_gets_a_turn)
{
	struct event event = require_counter(CYCLES), events[CROWD];
	int counters = require_free_counters(event, 1), nr = counters + 1;
	u64 running = 0;

	start_copies(events, nr, event);
	await_turns(events, nr);
	for (int i = nr - 1; i >= 0; i--) {
		struct counts counts;

		DISABLE(&events[i]);
		counts = COUNTS(&events[i]);
		EXPECT_BETWEEN(1, counts.time_enabled - 1, counts.time_running);
		running += counts.time_running;
	}
	/* The first was enabled throughout, and no counter serves two events at once. */
	EXPECT_LE(running, counters * COUNTS(&events[0]).time_enabled);
}

TEST(a_group_takes_its_turns_as_one)
{
	struct event event = require_counter(CYCLES), others[CROWD];
	struct event leader = flexible(event), sibling = enabled(leader);
	int counters = require_free_counters(event, 2);

	ASSERT_OPEN(&leader, NO_GROUP);
	ASSERT_OPEN(&sibling, leader.fd);
	start_copies(others, counters - 1, event);
	ENABLE(&leader);
	await_turns(&sibling, 1);
	DISABLE(&leader);
	EXPECT_NE(0, COUNT(&leader));
	EXPECT_EQ(COUNTS(&leader).time_running, COUNTS(&sibling).time_running);
}

TEST(a_pinned_event_takes_no_turns)
{
	struct event pinned = require_counter(CYCLES), others[CROWD];
	int counters = require_free_counters(pinned, 2);
	struct counts counts;

	start_copies(others, counters, pinned);
	ASSERT_OPEN(&pinned, NO_GROUP);
	ENABLE(&pinned);
	await_turns(others, counters);
	counts = COUNTS(&pinned);
	EXPECT_NE(0, counts.member[0].value);
	EXPECT_EQ(counts.time_enabled, counts.time_running);
}

TEST_HARNESS_MAIN
