// SPDX-License-Identifier: GPL-2.0-only
/*
 * There is one threshold counter, so events that use it must agree on what starts and stops it.
 *
 * After group_constraint_thresh_ctl_test in the kernel's selftests/powerpc/pmu/event_code_tests.
 */
#include "harness/lib/test.h"

#include "event_code_tests/support/powerpc/codes.h"

TABLE_FIXTURE(control, enum power_field field; u64 bit;);
VARIANT(control, start_bit0, .field = POWER_THRESH_START, .bit = 1);
VARIANT(control, start_bit1, .field = POWER_THRESH_START, .bit = 2);
VARIANT(control, start_bit2, .field = POWER_THRESH_START, .bit = 4);
VARIANT(control, start_bit3, .field = POWER_THRESH_START, .bit = 8);
VARIANT(control, stop_bit0, .field = POWER_THRESH_STOP, .bit = 1);
VARIANT(control, stop_bit1, .field = POWER_THRESH_STOP, .bit = 2);
VARIANT(control, stop_bit2, .field = POWER_THRESH_STOP, .bit = 4);
VARIANT(control, stop_bit3, .field = POWER_THRESH_STOP, .bit = 8);

TEST_F(control, is_shared)
{
	EXPECT_SHARED(raw_event(MARKED_ON_PMC4), raw_event(MARKED_ON_PMC1), variant->field, 0,
		      variant->bit);
}

TEST(an_event_without_a_threshold_has_no_say)
{
	EXPECT_FREE(raw_event(MARKED_ON_PMC4), on_pmc(1), POWER_THRESH_START, 3, 4);
	EXPECT_FREE(raw_event(MARKED_ON_PMC4), on_pmc(1), POWER_THRESH_STOP, 5, 6);
}

TEST_HARNESS_MAIN
