// SPDX-License-Identifier: GPL-2.0-only
/*
 * time_enabled runs while the event is enabled and its task is on a CPU. time_running equals it for
 * an event that never has to wait for a counter.
 *
 * The kernel's tools/perf/tests/event-times.c checks that equality too.
 */
/* ABI: PERF_FORMAT_TOTAL_TIME_ENABLED PERF_FORMAT_TOTAL_TIME_RUNNING PERF_COUNT_SW_DUMMY */
#include "harness/lib/test.h"
#include "harness/lib/timing.h"

static struct event open_timed(u64 config)
{
	struct event event = timed_event(config);

	ASSERT_OPEN(&event, NO_GROUP);
	return event;
}

TEST(zero_until_enabled)
{
	struct event event = open_timed(PERF_COUNT_SW_DUMMY);

	work_on_cpu();
	EXPECT_EQ(0, COUNTS(&event).time_enabled);
	EXPECT_EQ(0, COUNTS(&event).time_running);
	ENABLE(&event);
	work_on_cpu();
	EXPECT_LT(0, COUNTS(&event).time_enabled);
	EXPECT_LT(0, COUNTS(&event).time_running);
}

/* The stored times change only with the event's state, so a read must add what has passed since. */
TEST(advance_together_while_enabled)
{
	struct event event = open_timed(PERF_COUNT_SW_DUMMY);
	struct counts before, after;

	ENABLE(&event);
	before = COUNTS(&event);
	work_on_cpu();
	after = COUNTS(&event);
	EXPECT_LT(before.time_enabled, after.time_enabled);
	EXPECT_EQ(after.time_enabled, after.time_running);
}

TEST(stand_still_while_disabled)
{
	struct event event = open_timed(PERF_COUNT_SW_DUMMY);
	struct counts before;

	ENABLE(&event);
	work_on_cpu();
	DISABLE(&event);
	before = COUNTS(&event);
	work_on_cpu();
	EXPECT_LT(0, before.time_enabled);
	EXPECT_EQ(before.time_enabled, COUNTS(&event).time_enabled);
	EXPECT_EQ(before.time_running, COUNTS(&event).time_running);
}

/*
 * perf_event_open(2): RESET "resets only the counts; there is no way to reset the multiplexing
 * time_enabled or time_running values".
 */
TEST(survive_a_reset)
{
	struct event event = open_timed(PERF_COUNT_SW_TASK_CLOCK);
	struct counts before;

	ENABLE(&event);
	work_on_cpu();
	DISABLE(&event);
	before = COUNTS(&event);
	ASSERT_OK(event_reset(&event));
	EXPECT_LT(0, before.member[0].value);
	EXPECT_COUNT(0, &event);
	EXPECT_LT(0, before.time_enabled);
	EXPECT_EQ(before.time_enabled, COUNTS(&event).time_enabled);
	EXPECT_EQ(before.time_running, COUNTS(&event).time_running);
}

TEST_HARNESS_MAIN
