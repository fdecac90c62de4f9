// SPDX-License-Identifier: GPL-2.0-only
/* The kernel agrees with our table on groups of up to seven events, with every field in play. */
#include "harness/lib/test.h"

#include "event_code_tests/support/powerpc/sweep.h"

#define GROUPS 400
#define TRIES_FOR_A_GROUP 16

TABLE_FIXTURE(random, u64 seed;);
VARIANT(random, seed1, .seed = 1);
VARIANT(random, seed2, .seed = 2);
VARIANT(random, seed3, .seed = 3);

TEST_F(random, groups)
{
	sweep_groups(variant->seed, GROUPS, TRIES_FOR_A_GROUP);
}

TEST_HARNESS_MAIN
