// SPDX-License-Identifier: GPL-2.0-only
/*
 * A sample's branch stack holds the taken branches that its filter selects, the newest first.
 *
 * This serves Intel's LBR, AMD's LBRv2 and BRS, Arm's BRBE and POWER's BHRB.
 */
/*
 * ABI: PERF_SAMPLE_BRANCH_ANY_RETURN PERF_SAMPLE_BRANCH_CALL PERF_SAMPLE_BRANCH_IND_JUMP
 * PERF_SAMPLE_BRANCH_TYPE_SAVE
 */
#include "harness/lib/core_kinds.h"
#include "harness/lib/cpuinfo.h"
#include "harness/lib/test.h"
#include "sampling_tests/support/branch_path.h"

RUN_ALONE;
ALL_CORE_KINDS;

#define PERIOD 5003
#define ROUNDS 2000 /* four periods or more */
#define SAMPLES 8

static void run_path(void)
{
	branch_path_run(ROUNDS);
}

/* The others come from an interrupt, from the code around the loop, or from a wrong guess of the CPU. */
static bool is_in_a_round(const struct perf_branch_entry *entry)
{
	return branch_path_holds(entry->from) && branch_path_holds(entry->to) &&
	       entry->spec != PERF_BR_SPEC_WRONG_PATH;
}

static int selected_before(int index, u64 filter)
{
	do
		index = (index + PATH_BRANCHES - 1) % PATH_BRANCHES;
	while (!(path_branches[index].filters & filter));
	return index;
}

struct findings {
	unsigned int seen; /* a bit for each branch of the path */
	u64 longest, entries, mispredicted;
	int with_gap; /* samples */
};

static void check_stack(const struct sample *sample, u64 filter, struct findings *findings)
{
	bool has_gap = false;
	u64 length = 0;
	int newer = -1;

	for (u64 i = 0; i < sample->branches.nr; i++) {
		const struct perf_branch_entry *entry = &sample->branches.entries[i];
		int index = branch_path_index(entry->from, entry->to);

		if (!is_in_a_round(entry))
			continue;
		ASSERT_THAT(index >= 0, "entry %llu: no branch leads from %#llx to %#llx", i,
			    entry->from, entry->to);
		ASSERT_THAT(path_branches[index].filters & filter,
			    "entry %llu: filter %#llx lets branch %d through", i, filter, index);
		/* A driver may give the type unasked. It is then perf's number too, not the CPU's. */
		if (filter & PERF_SAMPLE_BRANCH_TYPE_SAVE || entry->type != PERF_BR_UNKNOWN)
			ASSERT_EQ(path_branches[index].type, (unsigned int)entry->type);
		ASSERT_FALSE(entry->in_tx || entry->abort || (entry->mispred && entry->predicted));
		has_gap |= newer >= 0 && index != selected_before(newer, filter);
		newer = index;
		length++;
		findings->seen |= 1 << index;
		findings->mispredicted += entry->mispred;
	}
	findings->with_gap += has_gap;
	findings->entries += length;
	if (length > findings->longest)
		findings->longest = length;
}

static void expect_path(const struct pmu *core, enum mechanism mechanism, u64 filter)
{
	u64 depth = pmu_capability(core, "branches");
	struct findings findings = {};
	unsigned int selected = 0;
	struct sampler sampler;

	sampler_open(&sampler, require_branch_sampling(core, mechanism, PERIOD, filter), NO_GROUP);
	for (int i = 0; i < SAMPLES; i++) {
		struct sample sample = sampler_await(&sampler, run_path, branch_path_holds).sample;

		ASSERT_TRUE(!depth || sample.branches.nr <= depth);
		check_stack(&sample, filter, &findings);
	}
	sampler_close(&sampler);
	for (int i = 0; i < PATH_BRANCHES; i++)
		selected |= path_branches[i].filters & filter ? 1 << i : 0;

	/* POWER's drivers give no depth. Its ISA lets a CPU leave branches out, and the flags unset. */
	if (!depth) {
		EXPECT_NE(0, findings.seen);
		return;
	}
	EXPECT_EQ(selected, findings.seen);
	if (counts_exactly())
		EXPECT_EQ(depth, findings.longest);
	/* Another event's interrupt freezes the stack, and the CPU runs on for its skid. */
	EXPECT_LE(findings.with_gap, counts_exactly() ? 0 : SAMPLES / 4);
	/* Each branch has had one target for hundreds of rounds. Mitigations may spoil the indirect ones. */
	if (filter == PERF_SAMPLE_BRANCH_COND)
		EXPECT_LE(findings.mispredicted, findings.entries / 2);
}

TEST_F(core, any)
{
	expect_path(self->pmu, PLAIN, PERF_SAMPLE_BRANCH_ANY);
}

TEST_F(core, any_call)
{
	expect_path(self->pmu, PLAIN, PERF_SAMPLE_BRANCH_ANY_CALL);
}

TEST_F(core, any_return)
{
	expect_path(self->pmu, PLAIN, PERF_SAMPLE_BRANCH_ANY_RETURN);
}

TEST_F(core, direct_call)
{
	expect_path(self->pmu, PLAIN, PERF_SAMPLE_BRANCH_CALL);
}

TEST_F(core, indirect_call)
{
	expect_path(self->pmu, PLAIN, PERF_SAMPLE_BRANCH_IND_CALL);
}

TEST_F(core, indirect_jump)
{
	expect_path(self->pmu, PLAIN, PERF_SAMPLE_BRANCH_IND_JUMP);
}

TEST_F(core, conditional)
{
	expect_path(self->pmu, PLAIN, PERF_SAMPLE_BRANCH_COND);
}

TEST_F(core, two_filters_add_up)
{
	expect_path(self->pmu, PLAIN, PERF_SAMPLE_BRANCH_COND | PERF_SAMPLE_BRANCH_ANY_RETURN);
}

static void require_types(const struct pmu *core)
{
	require_branch_sampling(core, PLAIN, PERIOD, PERF_SAMPLE_BRANCH_ANY);
	REQUIRE_FEATURE(FEATURE_BRANCH_FILTERS, pmu_capability(core, "branches"),
			"needs a PMU that gives the types of branches");
}

TEST_F(core, types)
{
	require_types(self->pmu);
	expect_path(self->pmu, PLAIN, PERF_SAMPLE_BRANCH_ANY | PERF_SAMPLE_BRANCH_TYPE_SAVE);
}

/* Since Ice Lake, the branches are part of the PEBS record. */
TEST_F(core, in_precise_samples)
{
	expect_path(self->pmu, PEBS, PERF_SAMPLE_BRANCH_ANY);
	expect_path(self->pmu, PEBS, PERF_SAMPLE_BRANCH_ANY | PERF_SAMPLE_BRANCH_TYPE_SAVE);
}

/* A filter is a register of the CPU, which the last event has left set. */
TEST_F(core, filter_of_a_closed_event_is_gone)
{
	expect_path(self->pmu, PLAIN, PERF_SAMPLE_BRANCH_ANY_CALL);
	expect_path(self->pmu, PLAIN, PERF_SAMPLE_BRANCH_ANY);
}

/* The driver builds each stack in one buffer, which still holds the types of the last event's entries. */
TEST_F(core, types_of_a_closed_event_are_gone)
{
	require_types(self->pmu);
	expect_path(self->pmu, PLAIN, PERF_SAMPLE_BRANCH_ANY | PERF_SAMPLE_BRANCH_TYPE_SAVE);
	expect_path(self->pmu, PLAIN, PERF_SAMPLE_BRANCH_COND);
}

/* The handler takes hundreds of branches before it reads the stack, so the interrupt must freeze that. */
TEST_F(core, kernel_branches_of_the_handler_are_left_out)
{
	struct event event =
		require_branch_sampling(self->pmu, PLAIN, PERIOD, PERF_SAMPLE_BRANCH_ANY);
	struct findings findings = {};
	struct sampler sampler;

	REQUIRE_FEATURE(FEATURE_BRANCH_FILTERS,
			pmu_capability(self->pmu, "branches") &&
				(!machine_pmu("ibs_op") ||
				 cpuinfo_matches("flags", "*amd_lbr_pmc_freeze*")),
			"needs a PMU whose interrupt freezes the branch stack");
	require_access(ACCESS_KERNEL);
	event.attr.branch_sample_type |= PERF_SAMPLE_BRANCH_KERNEL;
	sampler_open(&sampler, event, NO_GROUP);
	for (int i = 0; i < SAMPLES; i++) {
		struct sample sample = sampler_await(&sampler, run_path, branch_path_holds).sample;

		check_stack(&sample, PERF_SAMPLE_BRANCH_ANY, &findings);
	}
	/* Another interrupt may have just filled a stack. */
	EXPECT_BETWEEN(SAMPLES / 2 * PATH_BRANCHES, SAMPLES * pmu_capability(self->pmu, "branches"),
		       findings.entries);
}

TEST_HARNESS_MAIN
