// SPDX-License-Identifier: GPL-2.0-only
#include "counting_tests/support/pmu_pairs.h"
#include "harness/lib/timing.h"
#include "harness/defects.h"
#include "harness/features.h"
#include "harness/require.h"
#include "harness/lib/sources.h"

#define HITS 3
#define CLOCK_STEP_NS 10000
/* In place of a workload: the member counts time, and need only advance. */
#define COUNTS_TIME NR_WORKLOADS

static const enum workload workloads[] = {
	[MEMBER_cpu_clock] = COUNTS_TIME,  [MEMBER_task_clock] = COUNTS_TIME,
	[MEMBER_fault] = WORKLOAD_FAULT,   [MEMBER_breakpoint] = WORKLOAD_BREAKPOINT,
	[MEMBER_msr] = COUNTS_TIME,	   [MEMBER_tracepoint] = WORKLOAD_SYSCALL,
	[MEMBER_uprobe] = WORKLOAD_UPROBE,
};

enum {
	LEADER,
	SIBLING
};

struct member {
	struct event event;
	enum workload workload;
};

static struct member require_member(enum pair_member kind)
{
	struct member member = { .workload = workloads[kind] };

	if (member.workload != COUNTS_TIME) {
		member.event = require_workload(member.workload);
	} else if (kind == MEMBER_msr) {
		const struct pmu *msr;

		REQUIRE_FEATURE(FEATURE_MSR_PMU, machine_pmu("msr"),
				"needs the msr PMU: an x86 CPU");
		msr = require_pmu("msr", "an x86 CPU");
		/* It cannot tell the modes apart. */
		require_access(ACCESS_KERNEL);
		ASSERT_OK(pmu_alias_event(msr, "tsc", &member.event));
		member.event.attr.exclude_kernel = member.event.attr.exclude_hv = 0;
	} else {
		member.event = software_event(kind == MEMBER_cpu_clock ? PERF_COUNT_SW_CPU_CLOCK :
									 PERF_COUNT_SW_TASK_CLOCK);
	}
	member.event = with_times(member.event);
	return member;
}

static void require_pair(struct member pair[2], enum pair_member leader, enum pair_member sibling)
{
	pair[LEADER] = require_member(leader);
	pair[SIBLING] = require_member(sibling);
	if (leader == sibling && pair->workload != COUNTS_TIME)
		require_copies(pair->workload, 2);
}

/* Gives the member something to count. */
static void exercise(const struct member *member)
{
	u64 start = wall_ns();

	if (member->workload != COUNTS_TIME)
		ASSERT_OK(workload_run(member->workload, HITS));
	else
		while (wall_ns() - start < CLOCK_STEP_NS)
			;
}

static u64 gain(const struct member *member)
{
	u64 before = COUNT(&member->event);

	exercise(member);
	return COUNT(&member->event) - before;
}

static bool is_full_gain(const struct member *member, u64 gained)
{
	return member->workload == COUNTS_TIME ? gained > 0 : gained == HITS;
}

static bool counts_fully(const struct member *member)
{
	return is_full_gain(member, gain(member));
}

void check_leader_starts_last(enum pair_member leader, enum pair_member sibling)
{
	struct member pair[2];

	require_pair(pair, leader, sibling);
	pair[SIBLING].event.attr.disabled = 0;
	ASSERT_OPEN(&pair[LEADER].event, NO_GROUP);
	ASSERT_OPEN(&pair[SIBLING].event, pair[LEADER].event.fd);
	/* The sibling is enabled by its open at first, and then by an ioctl. */
	for (int round = 0; round < 2; round++) {
		EXPECT_THAT(!gain(&pair[SIBLING]), "the sibling counts under a disabled leader");
		ENABLE(&pair[LEADER].event);
		EXPECT_THAT(counts_fully(&pair[SIBLING]), "the sibling miscounts");
		EXPECT_THAT(counts_fully(&pair[LEADER]), "the leader miscounts");
		DISABLE(&pair[LEADER].event);
		EXPECT_THAT(!gain(&pair[LEADER]) && !gain(&pair[SIBLING]),
			    "a disabled group counts");
		DISABLE(&pair[SIBLING].event);
		ENABLE(&pair[SIBLING].event);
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

/* How long the event has been enabled without running. */
static u64 waited(struct counts counts)
{
	return counts.time_enabled - counts.time_running;
}

/* Returns what the sibling had waited before. */
static u64 start_sibling(struct member pair[2], enum order order)
{
	u64 earlier;

	if (order == OPENED_ENABLED) {
		pair[SIBLING].event.attr.disabled = 0;
		ENABLE(&pair[LEADER].event);
		ASSERT_OPEN(&pair[SIBLING].event, pair[LEADER].event.fd);
		return 0;
	}
	DISABLE(&pair[SIBLING].event);
	EXPECT_THAT(!gain(&pair[SIBLING]), "a disabled sibling counts");
	if (order == GROUP_FLAG)
		DISABLE(&pair[LEADER].event);
	earlier = waited(COUNTS(&pair[SIBLING].event));
	ASSERT_OK(event_ioctl(&pair[SIBLING].event, PERF_EVENT_IOC_ENABLE,
			      order == GROUP_FLAG ? PERF_IOC_FLAG_GROUP : 0));
	return earlier;
}

/*
 * The next context switch starts a sibling that the kernel left waiting, and one may come before
 * the first hit. Its times still show the wait, and say which hits it may have missed.
 */
static void expect_prompt_start(struct member pair[2], enum order order, enum defect defect)
{
	const struct member *sibling = &pair[SIBLING];
	u64 earlier = start_sibling(pair, order), gained, late;
	struct counts before = COUNTS(&sibling->event), after;
	bool full, only_late;

	exercise(sibling);
	after = COUNTS(&sibling->event);
	gained = after.member[0].value - before.member[0].value;
	full = is_full_gain(sibling, gained);
	late = waited(after) - earlier;
	if (after.time_running == before.time_running)
		only_late = !gained;
	else if (waited(after) > waited(before))
		only_late = full || gained < HITS;
	else
		only_late = full;
	EXPECT_OR_DEFECT(full && !late, defect, only_late,
			 "a sibling %s waited %llu ns, and counted %llu", order_names[order], late,
			 gained);
}

void check_sibling_starts_last(enum pair_member leader, enum pair_member sibling)
{
	struct member pair[2];

	require_pair(pair, leader, sibling);
	ASSERT_OPEN(&pair[LEADER].event, NO_GROUP);
	for (enum order order = 0; order < NR_ORDERS; order++) {
		expect_prompt_start(pair, order,
				    leader == sibling ? NO_DEFECT : DEFECT_LATE_SIBLING);
		EXPECT_THAT(counts_fully(&pair[LEADER]), "the leader miscounts");
		leave_cpu();
		EXPECT_THAT(counts_fully(&pair[SIBLING]),
			    "the sibling miscounts even after a context switch");
	}
}
