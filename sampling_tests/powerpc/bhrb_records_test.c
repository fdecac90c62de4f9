// SPDX-License-Identifier: GPL-2.0-only
/* A sample's branch stack holds the kinds of branch that its filter names, and no others. */
/*
 * ABI: PERF_SAMPLE_BRANCH_STACK PERF_SAMPLE_BRANCH_ANY PERF_SAMPLE_BRANCH_ANY_CALL
 * PERF_SAMPLE_BRANCH_IND_CALL PERF_SAMPLE_BRANCH_COND branch_sample_type
 */
#include "harness/lib/test.h"
#include "sampling_tests/support/powerpc/registers.h"

#define SAMPLES 16
#define BHRB_ENTRIES 32 /* bhrb_nr of each driver */

enum {
	DIRECT_CALL = 1,
	INDIRECT_CALL = 2,
	CONDITIONAL = 4
};

TABLE_FIXTURE(filter, unsigned int cpus; u64 type; unsigned int kinds;);
VARIANT(filter, any, .cpus = POWER9_UP, .type = PERF_SAMPLE_BRANCH_ANY,
	.kinds = DIRECT_CALL | INDIRECT_CALL | CONDITIONAL);
VARIANT(filter, any_call, .cpus = POWER9_UP, .type = PERF_SAMPLE_BRANCH_ANY_CALL,
	.kinds = DIRECT_CALL | INDIRECT_CALL);
VARIANT(filter, ind_call, .cpus = POWER10_UP, .type = PERF_SAMPLE_BRANCH_IND_CALL,
	.kinds = INDIRECT_CALL);
VARIANT(filter, cond, .cpus = POWER10_UP, .type = PERF_SAMPLE_BRANCH_COND, .kinds = CONDITIONAL);

static CODE_SECTION(direct_callee) void called_directly(void)
{
	__asm__ volatile("");
}

static CODE_SECTION(indirect_callee) void called_indirectly(void)
{
	__asm__ volatile("");
}

static void branch_in_each_way(void)
{
	void (*volatile pointer)(void) = called_indirectly;

	for (int i = 0; i < 1000; i++) {
		called_directly();
		pointer();
		loop_run(2); /* its conditional branch is taken once */
	}
}

static unsigned int kind_of(const struct perf_branch_entry *branch)
{
	if (CODE_HOLDS(direct_callee, branch->to))
		return DIRECT_CALL;
	if (CODE_HOLDS(indirect_callee, branch->to))
		return INDIRECT_CALL;
	return loop_holds(branch->from) && loop_holds(branch->to) ? CONDITIONAL : 0;
}

TEST_F(filter, records_its_kinds)
{
	struct event event = with_branches(
		stay_on_cpu_with_sampler(variant->cpus, PM_RUN_INST_CMPL), variant->type);
	unsigned int kinds = 0;
	struct ring ring;

	require_feature(FEATURE_BRANCH_RECORDS);
	if (variant->type == PERF_SAMPLE_BRANCH_IND_CALL)
		require_feature(FEATURE_INDIRECT_CALL_FILTER);
	ASSERT_RECORDING(&event, &ring, 4);
	ENABLE(&event);
	/* Several, since a context switch empties the buffer. */
	for (int i = 0; i < SAMPLES; i++) {
		struct sample sample = await_sample(&ring, branch_in_each_way);

		ASSERT_LE(sample.branches.nr, BHRB_ENTRIES);
		for (u64 j = 0; j < sample.branches.nr; j++)
			kinds |= kind_of(&sample.branches.entries[j]);
	}
	EXPECT_EQ(variant->kinds, kinds);
}

TEST_HARNESS_MAIN
