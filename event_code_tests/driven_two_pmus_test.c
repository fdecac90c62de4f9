// SPDX-License-Identifier: GPL-2.0-only
/*
 * A group holds counters of one PMU only. It goes on and off as one transaction of that PMU, and
 * on a hybrid CPU no core has both. The test PMU's driver looks at no group, so the core must refuse.
 */
#include "harness/lib/test.h"
#include "harness/lib/test_pmu.h"

TEST(counter_refuses_a_sibling_of_another_pmu)
{
	struct event leader = require_test_counter();

	ASSERT_OPEN(&leader, NO_GROUP);
	EXPECT_ACCEPTED(require_test_counter(), leader.fd);
	EXPECT_REFUSED(EINVAL, require_test_event(TEST_PMU_ODD), leader.fd);
}

TEST(software_leader_belongs_to_the_pmu_of_its_first_counter)
{
	struct event leader = software_event(PERF_COUNT_SW_DUMMY);
	struct event first = require_test_event(TEST_PMU_ODD);

	ASSERT_OPEN(&leader, NO_GROUP);
	ASSERT_OPEN(&first, leader.fd);
	EXPECT_ACCEPTED(first, leader.fd);
	EXPECT_REFUSED(EINVAL, require_test_counter(), leader.fd);
}

TEST_HARNESS_MAIN
