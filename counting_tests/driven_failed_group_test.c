// SPDX-License-Identifier: GPL-2.0-only
/*
 * A group that does not fit counts with none of its members.
 *
 * The core adds them one by one, and learns only at the last that there is no room. It must then
 * take the others off again, or they would count alone, and keep the counters from everyone else.
 */
#include "harness/lib/test.h"
#include "harness/lib/test_pmu.h"
#include "harness/lib/timing.h"

#define TOO_MANY (TEST_PMU_NR_COUNTERS + 1)

/* Tools print "not counted" for an event that was enabled and never ran. */
TEST(no_member_runs)
{
	struct event group[TOO_MANY];

	open_as_group(group, TOO_MANY, with_times(require_test_counter()));
	ENABLE(&group[0]);
	STEP(7);
	for_each_item(member, group) {
		struct counts counts = COUNTS(member);

		EXPECT_EQ(0, counts.member[0].value);
		EXPECT_EQ(0, counts.time_running);
		EXPECT_LT(0, counts.time_enabled);
	}
}

TEST(counters_are_given_back)
{
	struct event group[TOO_MANY], others[TEST_PMU_NR_COUNTERS];
	struct counts counts;

	open_as_group(group, TOO_MANY, pinned_and_enabled(require_test_counter()));
	open_copies(others, TEST_PMU_NR_COUNTERS, enabled(require_test_counter()));
	STEP(7);
	EXPECT_ERROR(ENODATA, event_read(&group[0], &counts));
	EXPECT_EQ(TEST_PMU_NR_COUNTERS * 7, sum_of_counts(others, TEST_PMU_NR_COUNTERS));
}

/* The rotation keeps trying, so nobody has to enable it again. */
TEST(runs_once_a_member_is_closed)
{
	struct event group[TOO_MANY];

	open_as_group(group, TOO_MANY, enabled(require_test_counter()));
	STEP(7);
	event_close(&group[TOO_MANY - 1]);
	step_until_all_count(group, 1);
	STEP(3);
	for (int i = 0; i < TOO_MANY - 1; i++)
		EXPECT_COUNT(1 + 3, &group[i]);
}

TEST_HARNESS_MAIN
