// SPDX-License-Identifier: GPL-2.0-only
/* The kernel agrees with our table on pairs that differ in their units and cache fields. */
#include "harness/lib/test.h"

#include "event_code_tests/support/powerpc/sweep.h"

TEST(l1_qualifier)
{
	SWEEP_PAIRS(EVERY(UNIT), SOME(CACHE_SEL, 0, 1, 2, 3, 4), EVERY(RADIX_SCOPE));
}

TEST(l2_and_l3)
{
	SWEEP_PAIRS(SOME(UNIT, FIRST_CACHE_UNIT), FEW_BITS(PMCXSEL, 1), FEW_BITS(L2L3_SEL, 1),
		    SOME(PMC, 2, 4));
}

TEST_HARNESS_MAIN
