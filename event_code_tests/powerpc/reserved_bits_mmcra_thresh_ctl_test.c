// SPDX-License-Identifier: GPL-2.0-only
/*
 * Event 15 neither starts nor stops the threshold counter, and must not reach MMCRA.
 *
 * After reserved_bits_mmcra_thresh_ctl_test in the kernel's selftests/powerpc/pmu/event_code_tests.
 */
#include "harness/lib/test.h"

#include "event_code_tests/support/powerpc/codes.h"

TABLE_FIXTURE(control, enum power_field field;);
VARIANT(control, start, .field = POWER_THRESH_START);
VARIANT(control, stop, .field = POWER_THRESH_STOP);

TEST_F(control, only_15_is_reserved)
{
	for (int value = 0; value < RESERVED_THRESHOLD_EVENT; value++)
		EXPECT_RESERVED(raw_event(MARKED_ON_PMC4), variant->field, value,
				RESERVED_THRESHOLD_EVENT);
}

TEST_F(control, is_reserved_without_a_threshold_too)
{
	EXPECT_RESERVED(on_pmc(1), variant->field, RESERVED_THRESHOLD_EVENT - 1,
			RESERVED_THRESHOLD_EVENT);
}

TEST_HARNESS_MAIN
