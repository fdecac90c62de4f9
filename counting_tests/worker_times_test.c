// SPDX-License-Identifier: GPL-2.0-only
/*
 * Both times of a software event measure how long it and its leader were enabled while what it
 * watches was on a CPU. Tools scale every count by them.
 */
/* ABI: PERF_FORMAT_TOTAL_TIME_ENABLED PERF_FORMAT_TOTAL_TIME_RUNNING PERF_FORMAT_GROUP disabled */
#include "harness/lib/test.h"

#include "harness/lib/worker.h"

ALL_WORKERS;

#define TIMED WATCHING(timed_event(PERF_COUNT_SW_DUMMY))

TEST_F(worker, each_read_is_up_to_date)
{
	struct event event = enabled(TIMED), grouped = event;
	u64 start = wall_ns(), worked = 0;

	grouped.attr.read_format |= PERF_FORMAT_GROUP;
	ASSERT_OPEN(&event, NO_GROUP);
	ASSERT_OPEN(&grouped, NO_GROUP);
	for (int round = 0; round < 4; round++) {
		worked += WORK();
		EXPECT_RAN_SINCE(worked, start, round % 2 ? &grouped : &event);
	}
}

TEST_F(worker, pauses_are_left_out)
{
	struct event event = TIMED, neighbour = enabled(event);
	u64 time = 0;

	ASSERT_OPEN(&neighbour, NO_GROUP);
	ASSERT_OPEN(&event, NO_GROUP);
	for (int round = 0; round < 3; round++) {
		u64 start, worked, passed;

		WORK();
		EXPECT_EQ(time, COUNTS(&event).time_enabled);
		start = wall_ns();
		ENABLE(&event);
		worked = WORK();
		DISABLE(&event);
		passed = wall_ns() - start;
		EXPECT_TIME(worked, passed, COUNTS(&event).time_enabled - time);
		time = EXPECT_RAN(time, time + passed, &event);
	}
}

TEST_F(worker, sibling_runs_only_with_its_leader)
{
	struct event leader = TIMED, sibling = enabled(leader), neighbour = sibling;
	u64 start, worked, time;

	ASSERT_OPEN(&neighbour, NO_GROUP);
	ASSERT_OPEN(&leader, NO_GROUP);
	ASSERT_OPEN(&sibling, leader.fd);
	WORK();
	EXPECT_RAN(0, 0, &sibling);
	WORK();
	start = wall_ns();
	ENABLE(&leader);
	worked = WORK();
	DISABLE(&leader);
	time = EXPECT_RAN_SINCE(worked, start, &sibling);
	WORK();
	EXPECT_EQ(time, COUNTS(&sibling).time_enabled);
	EXPECT_EQ(time, COUNTS(&leader).time_enabled);
}

TEST_F(worker, late_events_start_from_zero)
{
	struct event leader = enabled(TIMED), sibling = leader, pinned = leader;
	u64 first = wall_ns(), start, earlier, worked;

	pinned.attr.pinned = 1;
	ASSERT_OPEN(&leader, NO_GROUP);
	earlier = WORK() + WORK();
	start = wall_ns();
	ASSERT_OPEN(&sibling, leader.fd);
	ASSERT_OPEN(&pinned, NO_GROUP);
	worked = WORK();
	EXPECT_RAN_SINCE(worked, start, &sibling);
	EXPECT_RAN_SINCE(worked, start, &pinned);
	EXPECT_RAN_SINCE(earlier + worked, first, &leader);
}

TEST_F(worker, times_go_on_when_the_leader_closes)
{
	struct event leader = enabled(TIMED), sibling = leader;
	u64 start = wall_ns(), worked;

	ASSERT_OPEN(&leader, NO_GROUP);
	ASSERT_OPEN(&sibling, leader.fd);
	worked = WORK();
	event_close(&leader);
	worked += WORK();
	EXPECT_RAN_SINCE(worked, start, &sibling);
}

TEST_HARNESS_MAIN
