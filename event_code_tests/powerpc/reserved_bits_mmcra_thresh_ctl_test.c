// SPDX-License-Identifier: GPL-2.0-only
/* Event 15 neither starts nor stops the threshold counter, and must not reach MMCRA. */
#include "harness/lib/test.h"

#include "event_code_tests/powerpc/codes.h"

TABLE_FIXTURE(control, enum power_field field;);
VARIANT(control, start, POWER_THRESH_START);
VARIANT(control, stop, POWER_THRESH_STOP);

TEST_F(control, only_15_is_reserved)
{
	for (int value = 0; value < 15; value++)
		EXPECT_RESERVED(raw_event(MARKED_ON_PMC4), variant->field, value, 15);
}

TEST_F(control, is_reserved_without_a_threshold_too)
{
	EXPECT_RESERVED(on_pmc(1), variant->field, 14, 15);
}

TEST_HARNESS_MAIN
