// SPDX-License-Identifier: GPL-2.0-only
/* A CPU's record of its latest branches, for the counters' samples. */
#include <linux/percpu.h>

#include "lab/test-pmu/driver.h"

#define NR_KEPT 8

/* The record of a task that has left the CPU. */
struct kept_branches {
	u64 task; /* its start time, which unlike a pid is never used again */
	unsigned int taken;
	struct test_pmu_branch branches[TEST_PMU_NR_BRANCHES];
};

struct branch_record {
	unsigned int users, call_stack_users;
	unsigned int taken; /* since it was last emptied; the oldest are written over */
	struct test_pmu_branch branches[TEST_PMU_NR_BRANCHES];
	/* What a sample points to until the core has written it: a struct perf_branch_stack. */
	u64 stack[(sizeof(struct perf_branch_stack) +
		   TEST_PMU_NR_BRANCHES * sizeof(struct perf_branch_entry)) /
		  sizeof(u64)];
	u64 counters[TEST_PMU_NR_BRANCHES];
	unsigned int nr_kept; /* the oldest are written over */
	struct kept_branches kept[NR_KEPT];
};

static DEFINE_PER_CPU(struct branch_record, test_pmu_branch_record);

static struct kept_branches *kept_for_current(struct branch_record *record)
{
	for (int i = 0; i < NR_KEPT; i++) {
		if (record->kept[i].task == current->start_time)
			return &record->kept[i];
	}
	return NULL;
}

/* One task's branches must not show in the samples of the next. A call stack outlasts a switch. */
void test_pmu_switch_branches(bool is_switch_in)
{
	struct branch_record *record = this_cpu_ptr(&test_pmu_branch_record);
	struct kept_branches *kept = record->call_stack_users ? kept_for_current(record) : NULL;

	if (is_switch_in) {
		record->taken = kept ? kept->taken : 0;
		if (kept)
			memcpy(record->branches, kept->branches, sizeof(kept->branches));
	} else if (record->call_stack_users && record->taken) {
		kept = kept ?: &record->kept[record->nr_kept++ % NR_KEPT];
		kept->task = current->start_time;
		kept->taken = record->taken;
		memcpy(kept->branches, record->branches, sizeof(kept->branches));
	}
}

void test_pmu_get_branches(struct perf_event *event)
{
	struct branch_record *record = this_cpu_ptr(&test_pmu_branch_record);

	if (!record->users++)
		record->taken = 0;
	record->call_stack_users += branch_sample_call_stack(event);
	perf_sched_cb_inc(event->pmu);
}

void test_pmu_put_branches(struct perf_event *event)
{
	struct branch_record *record = this_cpu_ptr(&test_pmu_branch_record);

	record->users--;
	record->call_stack_users -= branch_sample_call_stack(event);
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
