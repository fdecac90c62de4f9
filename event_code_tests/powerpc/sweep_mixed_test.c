// SPDX-License-Identifier: GPL-2.0-only
/* The kernel agrees with our table on sampling, on counters, and where several rules meet. */
#include "harness/lib/test.h"

#include "event_code_tests/support/powerpc/sweep.h"

TEST(sample_mode)
{
	SWEEP_PAIRS(EVERY(MARK), EVERY(SAMPLE_MODE), SOME(CACHE_SEL, 0, 1, 2));
}

/* On one counter or another, these selectors make codes that have an alternative. */
TEST(counters)
{
	SWEEP_PAIRS(SOME(PMC, 0, 1, 2, 3, 4, 5, 6, 7),
		    SOME(PMCXSEL, (u8)PM_INST_CMPL, (u8)PM_CYC, (u8)PM_BR_2PATH, (u8)PM_INST_DISP,
			 (u8)PM_RUN_CYC, (u8)PM_RUN_INST_CMPL),
		    SOME(CACHE_SEL, 0, 1));
}

TEST(all_rules)
{
	SWEEP_PAIRS(EVERY(MARK), SOME(SAMPLE_MODE, 0, SAMPLING(ELIGIBLE_LOADS, 0)),
		    SOME(THRESH_SEL, 1, 2), SOME(THRESH_START, 0, 3), SOME(CACHE_SEL, 0, 1),
		    SOME(UNIT, 0, FIRST_CACHE_UNIT), EVERY(RADIX_SCOPE));
}

TEST_HARNESS_MAIN
