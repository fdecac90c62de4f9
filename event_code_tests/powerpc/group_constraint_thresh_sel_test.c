// SPDX-License-Identifier: GPL-2.0-only
/*
 * There is one threshold counter, so events that use it must agree on what it counts.
 *
 * After group_constraint_thresh_sel_test in the kernel's selftests/powerpc/pmu/event_code_tests.
 */
#include "harness/lib/test.h"

#include "event_code_tests/support/powerpc/codes.h"

/* Each pair differs in one bit, and avoids 0. */
TABLE_FIXTURE(selector, u64 one; u64 other;);
VARIANT(selector, bit0, .one = 2, .other = 3);
VARIANT(selector, bit1, .one = 1, .other = 3);
VARIANT(selector, bit2, .one = 1, .other = 5);

TEST_F(selector, is_shared)
{
	EXPECT_SHARED(raw_event(MARKED_ON_PMC4), raw_event(MARKED_ON_PMC1), POWER_THRESH_SEL,
		      variant->one, variant->other);
}

TEST(zero_selects_no_threshold)
{
	EXPECT_FREE(raw_event(MARKED_ON_PMC4), raw_event(MARKED_ON_PMC1), POWER_THRESH_SEL, 0, 1);
}

TEST(unmarked_events_share_it_too)
{
	EXPECT_SHARED(on_pmc(1), on_pmc(2), POWER_THRESH_SEL, 1, 2);
}

TEST_HARNESS_MAIN
