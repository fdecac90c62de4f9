// SPDX-License-Identifier: GPL-2.0-only
#include <unistd.h>

#include "counting_tests/pmu_pairs.h"
#include "harness/lib/timing.h"
#include "harness/defects.h"
#include "harness/require.h"
#include "harness/lib/sources.h"

#define HITS 3
#define TRIALS 4 /* of each order */

/* The others count time, and need only advance. */
static const enum workload workloads[] = {
	[MEMBER_cpu_clock] = NR_WORKLOADS, [MEMBER_task_clock] = NR_WORKLOADS,
	[MEMBER_fault] = WORKLOAD_FAULT,   [MEMBER_breakpoint] = WORKLOAD_BREAKPOINT,
	[MEMBER_msr] = NR_WORKLOADS,	   [MEMBER_tracepoint] = WORKLOAD_SYSCALL,
	[MEMBER_uprobe] = WORKLOAD_UPROBE,
};

struct member {
	struct event event;
	enum workload workload;
};

static struct member require_member(enum pair_member kind)
{
	struct member member = { .workload = workloads[kind] };

	if (member.workload != NR_WORKLOADS) {
		member.event = require_workload(member.workload);
	} else if (kind == MEMBER_msr) {
		const struct pmu *msr = require_pmu("msr", "an x86 CPU");

		/* It cannot tell the modes apart. */
		require_access(ACCESS_KERNEL);
		ASSERT_OK(pmu_alias_event(msr, "tsc", &member.event));
		member.event.attr.exclude_kernel = member.event.attr.exclude_hv = 0;
	} else {
		member.event = software_event(kind == MEMBER_cpu_clock ? PERF_COUNT_SW_CPU_CLOCK :
									 PERF_COUNT_SW_TASK_CLOCK);
	}
	return member;
}

static void require_pair(struct member pair[2], enum pair_member leader, enum pair_member sibling)
{
	pair[0] = require_member(leader);
	pair[1] = require_member(sibling);
	if (leader == sibling && pair->workload != NR_WORKLOADS)
		require_copies(pair->workload, 2);
}

static u64 gain(const struct member *member)
{
	u64 before = COUNT(&member->event), start = wall_ns();

	if (member->workload != NR_WORKLOADS)
		ASSERT_OK(workload_run(member->workload, HITS));
	else
		while (wall_ns() - start < 10000)
			;
	return COUNT(&member->event) - before;
}

static bool counts(const struct member *member)
{
	return member->workload == NR_WORKLOADS ? gain(member) > 0 : gain(member) == HITS;
}

void check_leader_starts_last(enum pair_member leader, enum pair_member sibling)
{
	struct member pair[2];

	require_pair(pair, leader, sibling);
	pair[1].event.attr.disabled = 0;
	ASSERT_OPEN(&pair[0].event, NO_GROUP);
	ASSERT_OPEN(&pair[1].event, pair[0].event.fd);
	/* The sibling is enabled by its open at first, and then by an ioctl. */
	for (int round = 0; round < 2; round++) {
		EXPECT_THAT(!gain(&pair[1]), "the sibling counts under a disabled leader");
		ENABLE(&pair[0].event);
		EXPECT_THAT(counts(&pair[1]), "the sibling miscounts");
		EXPECT_THAT(counts(&pair[0]), "the leader miscounts");
		DISABLE(&pair[0].event);
		EXPECT_THAT(!gain(&pair[0]) && !gain(&pair[1]), "a disabled group counts");
		DISABLE(&pair[1].event);
		ENABLE(&pair[1].event);
	}
}

enum order {
	OPENED_ENABLED,
	ENABLED_LATER,
	GROUP_FLAG,
	NR_ORDERS
};

static const char *const order_names[] = { "opened enabled", "enabled after its leader",
					   "enabled with the group flag" };

/* Returns the caller's context switches as of the moment before the sibling starts to count. */
static u64 start_sibling(struct member pair[2], enum order order)
{
	u64 switches;

	if (order == OPENED_ENABLED) {
		event_close(&pair[1].event);
		pair[1].event.attr.disabled = 0;
		ENABLE(&pair[0].event);
		/* An open may sleep before it installs the event. */
		ASSERT_OPEN(&pair[1].event, pair[0].event.fd);
		return thread_switches();
	}
	DISABLE(&pair[1].event);
	if (order == GROUP_FLAG)
		DISABLE(&pair[0].event);
	switches = thread_switches();
	ASSERT_OK(event_ioctl(&pair[1].event, PERF_EVENT_IOC_ENABLE,
			      order == GROUP_FLAG ? PERF_IOC_FLAG_GROUP : 0));
	return switches;
}

/* A context switch hides the defect, so a trial with one is discarded. */
void check_sibling_starts_last(enum pair_member leader, enum pair_member sibling)
{
	struct member pair[2], holder;
	int all_kept = 0;

	require_pair(pair, leader, sibling);
	/* It spares each close of a tracepoint the wait for RCU. */
	holder = pair[1];
	if (sibling == MEMBER_tracepoint)
		ASSERT_OPEN(&holder.event, NO_GROUP);
	ASSERT_OPEN(&pair[0].event, NO_GROUP);
	for (enum order order = 0; order < NR_ORDERS; order++) {
		int trials = order == OPENED_ENABLED && sibling == MEMBER_uprobe ? 1 : TRIALS;
		int kept = 0, wrong = 0;

		for (int trial = 0; trial < trials; trial++) {
			u64 switches = start_sibling(pair, order);
			bool right = counts(&pair[1]);

			if (thread_switches() == switches) {
				kept++;
				wrong += !right;
			}
			EXPECT_THAT(counts(&pair[0]), "the leader miscounts");
		}
		if (kept)
			EXPECT_DESPITE(leader == sibling ? NO_DEFECT : DEFECT_LATE_SIBLING, !wrong,
				       "a sibling %s miscounts in %d of %d trials",
				       order_names[order], wrong, kept);
		all_kept += kept;
	}
	for (u64 switches = thread_switches(); thread_switches() == switches;)
		usleep(100);
	EXPECT_THAT(counts(&pair[1]), "the sibling miscounts even after a context switch");
	REQUIRE(all_kept, "needs a few microseconds without a context switch: lower the load");
}
