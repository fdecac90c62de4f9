// SPDX-License-Identifier: GPL-2.0-only
/* The kernel agrees with our table on groups of up to seven events, with every field in play. */
#include "harness/lib/test.h"

#include "event_code_tests/powerpc/sweep.h"

TABLE_FIXTURE(random, u64 seed;);
VARIANT(random, seed1, 1);
VARIANT(random, seed2, 2);
VARIANT(random, seed3, 3);

TEST_F(random, groups)
{
	sweep_groups(variant->seed, 400, 16);
}

TEST_HARNESS_MAIN
