// SPDX-License-Identifier: GPL-2.0-only
/* The kernel agrees with our table on sampling, on counters, and where several rules meet. */
#include "harness/lib/test.h"

#include "event_code_tests/powerpc/sweep.h"

TEST(sample_mode)
{
	SWEEP_PAIRS(EVERY(MARK), EVERY(SAMPLE_MODE), SOME(CACHE_SEL, 0, 1, 2));
}

TEST(counters)
{
	SWEEP_PAIRS(SOME(PMC, 0, 1, 2, 3, 4, 5, 6, 7),
		    SOME(PMCXSEL, 0x02, 0x1e, 0x36, 0xf2, 0xf4, 0xfa), SOME(CACHE_SEL, 0, 1));
}

TEST(all_rules)
{
	SWEEP_PAIRS(EVERY(MARK), SOME(SAMPLE_MODE, 0, 0x14), SOME(THRESH_SEL, 1, 2),
		    SOME(THRESH_START, 0, 3), SOME(CACHE_SEL, 0, 1), SOME(UNIT, 0, 6),
		    EVERY(RADIX_SCOPE));
}

TEST_HARNESS_MAIN
