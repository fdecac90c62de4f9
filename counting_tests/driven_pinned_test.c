// SPDX-License-Identifier: GPL-2.0-only
/*
 * A pinned event has a counter all the time, or else it fails for all to see.
 *
 * perf_event_open(2): one that cannot be put on the PMU goes into an error state, where read()
 * returns end-of-file, until it is enabled again. A count with silent gaps would be worse.
 */
/* ABI: pinned */
#include "harness/lib/test.h"
#include "harness/lib/test_pmu.h"

#define ALL TEST_PMU_NR_COUNTERS

/* It comes last, and keeps its counter while the others go round on the rest. */
TEST(takes_a_counter_and_keeps_it)
{
	struct event others[ALL + 1], event = pinned_and_enabled(require_test_counter());
	u64 steps;

	open_copies(others, ALL + 1, enabled(require_test_counter()));
	ASSERT_OPEN(&event, NO_GROUP);
	steps = step_until_all_count(others, ALL + 1);
	EXPECT_COUNT(steps, &event);
	EXPECT_EQ((ALL - 1) * steps, sum_of_counts(others, ALL + 1));
}

TEST(one_too_many_fails_alone)
{
	struct event events[ALL + 1];
	struct counts counts;

	open_copies(events, ALL + 1, pinned_and_enabled(require_test_counter()));
	STEP(7);
	EXPECT_EQ(ALL * 7, sum_of_counts(events, ALL));
	EXPECT_ERROR(ENODATA, event_read(&events[ALL], &counts));
}

/* A free counter alone does not bring it back: its owner must get to see the failure. */
TEST(failure_lasts_until_it_is_enabled)
{
	struct event events[ALL + 1];
	struct counts counts;

	open_copies(events, ALL + 1, pinned_and_enabled(require_test_counter()));
	event_close(&events[0]);
	STEP(7);
	EXPECT_ERROR(ENODATA, event_read(&events[ALL], &counts));
	ENABLE(&events[ALL]);
	STEP(3);
	EXPECT_COUNT(3, &events[ALL]);
}

TEST_HARNESS_MAIN
