// SPDX-License-Identifier: GPL-2.0-only
/*
 * A branch filter goes to MMCRA. From POWER10 on, the branch history rolling buffer (BHRB) is also
 * switched off there, unless a member of the group asks for branches.
 *
 * After mmcra_bhrb_*_test in the kernel's selftests/powerpc/pmu/sampling_tests.
 */
#include "harness/lib/test.h"
#include "sampling_tests/support/powerpc/registers.h"

#define FILTER BITS(MMCRA, "IFM", 32, 33)
#define BHRB_OFF BITS(MMCRA, "BHRBRD", 26, 26)

TABLE_FIXTURE(filter, unsigned int cpus; u64 type; u64 mode;);
VARIANT(filter, any, .cpus = POWER9_UP, .type = PERF_SAMPLE_BRANCH_ANY, .mode = 0);
VARIANT(filter, any_call, .cpus = POWER9_UP, .type = PERF_SAMPLE_BRANCH_ANY_CALL, .mode = 1);
VARIANT(filter, ind_call, .cpus = POWER10_UP, .type = PERF_SAMPLE_BRANCH_IND_CALL, .mode = 2);
VARIANT(filter, cond, .cpus = POWER10_UP, .type = PERF_SAMPLE_BRANCH_COND, .mode = 3);

TEST_F(filter, is_programmed)
{
	struct event event = with_branches(
		stay_on_cpu_with_sampler(variant->cpus, PM_RUN_INST_CMPL), variant->type);
	struct sample sample = open_group_and_sample(event, NULL, 0);

	EXPECT_FIELD(variant->mode, &sample, FILTER);
	EXPECT_FIELD(0, &sample, BHRB_OFF);
}

TEST(off_from_power10_unless_asked_for)
{
	struct sample sample = open_group_and_sample(
		stay_on_cpu_with_sampler(POWER9_UP, PM_RUN_INST_CMPL), NULL, 0);

	EXPECT_FIELD(0, &sample, FILTER);
	EXPECT_FIELD(require_power(POWER9_UP) != POWER9, &sample, BHRB_OFF);
}

TEST(a_sibling_may_ask)
{
	struct event leader = stay_on_cpu_with_sampler(POWER9_UP, PM_RUN_INST_CMPL);
	struct event sibling = with_branches(raw_event(PM_RUN_CYC), PERF_SAMPLE_BRANCH_ANY_CALL);
	struct sample sample = open_group_and_sample(leader, &sibling, 1);

	EXPECT_FIELD(1, &sample, FILTER);
	EXPECT_FIELD(0, &sample, BHRB_OFF);
}

TEST_HARNESS_MAIN
