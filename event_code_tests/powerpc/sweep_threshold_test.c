// SPDX-License-Identifier: GPL-2.0-only
/* The kernel agrees with our table on pairs that differ in their thresholds. */
#include "harness/lib/test.h"

#include "event_code_tests/support/powerpc/sweep.h"

/* On POWER9, 128 is a threshold whose mantissa is too small for its exponent, and 200 a valid one. */
TEST(selector)
{
	SWEEP_PAIRS(EVERY(THRESH_SEL), SOME(THRESH_START, 0, 3, RESERVED_THRESHOLD_EVENT),
		    SOME(THRESH_STOP, 0, 5), SOME(THRESH_CMP, 0, 128, 200));
}

TEST(compare)
{
	SWEEP_PAIRS(SOME(THRESH_SEL, 1), FEW_BITS(THRESH_CMP, 2));
}

TEST_HARNESS_MAIN
