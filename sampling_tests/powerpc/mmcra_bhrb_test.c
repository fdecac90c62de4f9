// SPDX-License-Identifier: GPL-2.0-only
/*
 * A branch filter goes to MMCRA. From POWER10 on, the branch history rolling buffer (BHRB) is also
 * switched off there, unless a member of the group asks for branches.
 */
#include "harness/lib/test.h"
#include "sampling_tests/powerpc/registers.h"

#define FILTER BITS(MMCRA, "IFM", 32, 33)
#define BHRB_OFF BITS(MMCRA, "BHRBRD", 26, 26)

TABLE_FIXTURE(filter, unsigned int cpus; u64 type; u64 mode;);
VARIANT(filter, any, POWER9_UP, PERF_SAMPLE_BRANCH_ANY, 0);
VARIANT(filter, any_call, POWER9_UP, PERF_SAMPLE_BRANCH_ANY_CALL, 1);
VARIANT(filter, ind_call, POWER10_UP, PERF_SAMPLE_BRANCH_IND_CALL, 2);
VARIANT(filter, cond, POWER10_UP, PERF_SAMPLE_BRANCH_COND, 3);

TEST_F(filter, is_programmed)
{
	struct event event =
		with_branches(require_sampler(variant->cpus, RUN_INSTRUCTIONS), variant->type);
	struct sample sample = sample_group(event, NULL, 0);

	EXPECT_FIELD(variant->mode, &sample, FILTER);
	EXPECT_FIELD(0, &sample, BHRB_OFF);
}

TEST(off_from_power10_unless_asked_for)
{
	struct sample sample = sample_group(require_sampler(POWER9_UP, RUN_INSTRUCTIONS), NULL, 0);

	EXPECT_FIELD(0, &sample, FILTER);
	EXPECT_FIELD(require_power(POWER9_UP) != POWER9, &sample, BHRB_OFF);
}

TEST(a_sibling_may_ask)
{
	struct event leader = require_sampler(POWER9_UP, RUN_INSTRUCTIONS);
	struct event sibling = with_branches(raw_event(RUN_CYCLES), PERF_SAMPLE_BRANCH_ANY_CALL);
	struct sample sample = sample_group(leader, &sibling, 1);

	EXPECT_FIELD(1, &sample, FILTER);
	EXPECT_FIELD(0, &sample, BHRB_OFF);
}

TEST_HARNESS_MAIN
