// SPDX-License-Identifier: GPL-2.0-only
/* A CPU's record of its latest branches, for the counters' samples. */
#include <linux/percpu.h>

#include "lab/test-pmu/driver.h"

struct branch_record {
	unsigned int users;
	unsigned int taken; /* since it was last emptied; the oldest are written over */
	struct test_pmu_branch branches[TEST_PMU_NR_BRANCHES];
	/* What a sample points to until the core has written it: a struct perf_branch_stack. */
	u64 stack[(sizeof(struct perf_branch_stack) +
		   TEST_PMU_NR_BRANCHES * sizeof(struct perf_branch_entry)) /
		  sizeof(u64)];
	u64 counters[TEST_PMU_NR_BRANCHES];
};

static DEFINE_PER_CPU(struct branch_record, test_pmu_branch_record);

void test_pmu_forget_branches(void)
{
	this_cpu_ptr(&test_pmu_branch_record)->taken = 0;
}

void test_pmu_get_branches(struct perf_event *event)
{
	if (!this_cpu_ptr(&test_pmu_branch_record)->users++)
		test_pmu_forget_branches();
	perf_sched_cb_inc(event->pmu);
}

void test_pmu_put_branches(struct perf_event *event)
{
	this_cpu_ptr(&test_pmu_branch_record)->users--;
	perf_sched_cb_dec(event->pmu);
}

void test_pmu_take_branches(const struct test_pmu_work *work)
{
	struct branch_record *record = this_cpu_ptr(&test_pmu_branch_record);

	for (u32 i = 0; i < work->nr_branches; i++)
		record->branches[record->taken++ % TEST_PMU_NR_BRANCHES] = work->branches[i];
}

/* The newest comes first, and hw_idx is its place in the record. Only the modes are filtered. */
void test_pmu_sample_branches(struct perf_event *event, struct perf_sample_data *data)
{
	struct branch_record *record = this_cpu_ptr(&test_pmu_branch_record);
	struct perf_branch_stack *stack = (void *)record->stack;
	unsigned int kept = min_t(unsigned int, record->taken, TEST_PMU_NR_BRANCHES);
	u64 wanted = event->attr.branch_sample_type;

	stack->nr = 0;
	stack->hw_idx = kept ? (record->taken - 1) % TEST_PMU_NR_BRANCHES : -1ULL;
	for (unsigned int age = 1; age <= kept; age++) {
		const struct test_pmu_branch *branch =
			&record->branches[(record->taken - age) % TEST_PMU_NR_BRANCHES];

		if (!(branch->mode & wanted))
			continue;
		record->counters[stack->nr] = branch->counters;
		stack->entries[stack->nr++] =
			(struct perf_branch_entry){ .from = branch->from, .to = branch->to };
	}
	perf_sample_save_brstack(data, event, stack,
				 wanted & PERF_SAMPLE_BRANCH_COUNTERS ? record->counters : NULL);
}
