// SPDX-License-Identifier: GPL-2.0-only
/*
 * An event that means nothing without its leader goes into the error state when that is closed.
 *
 * Other siblings go on alone. The source is the kernel's comment on PERF_EV_CAP_SIBLING.
 */
#include "harness/lib/test.h"
#include "harness/lib/test_pmu.h"

TEST(dependent_sibling_ends_with_its_leader)
{
	struct event leader = enabled(require_test_counter()), plain = leader, dependent = leader;
	struct counts counts;

	dependent.attr.config = TEST_PMU_NEEDS_LEADER;
	ASSERT_OPEN(&leader, NO_GROUP);
	ASSERT_OPEN(&plain, leader.fd);
	ASSERT_OPEN(&dependent, leader.fd);
	STEP(7);
	EXPECT_COUNT(7, &dependent);

	event_close(&leader);
	EXPECT_ERROR(ENODATA, event_read(&dependent, &counts));
	/* This also has the PMU's events put back on their counters. */
	ASSERT_OPEN(&leader, NO_GROUP);
	STEP(3);
	EXPECT_COUNT(7 + 3, &plain);
}

TEST_HARNESS_MAIN
