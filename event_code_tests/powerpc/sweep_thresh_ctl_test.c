// SPDX-License-Identifier: GPL-2.0-only
/* The kernel agrees with our table on every pair of threshold start and stop events. */
#include "harness/lib/test.h"

#include "event_code_tests/support/powerpc/sweep.h"

TEST(start_and_stop)
{
	SWEEP_PAIRS(SOME(THRESH_SEL, 1), EVERY(THRESH_START), EVERY(THRESH_STOP));
}

TEST_HARNESS_MAIN
