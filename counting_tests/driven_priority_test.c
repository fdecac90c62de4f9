// SPDX-License-Identifier: GPL-2.0-only
/*
 * Counters go first to a CPU's pinned events, then to its task's, then to the CPU's other events,
 * and last to the task's. An event that comes later takes them from those of a lower rank at once.
 *
 * So a watchdog keeps its counter whatever the task opens. The order is that of
 * perf_event_sched_in(), and ctx_resched() must keep it.
 */
/* ABI: pinned */
#include "harness/lib/test.h"
#include "harness/lib/recording.h"
#include "harness/lib/test_pmu.h"

RUN_ALONE;

#define ALL TEST_PMU_NR_COUNTERS

static struct event for_task(void)
{
	return enabled(require_test_counter());
}

static struct event for_cpu(void)
{
	return on_whole_cpu(for_task(), stay_on_cpu());
}

static void expect_displaced(struct event lower, struct event higher)
{
	struct event losers[ALL], winners[ALL];

	open_copies(losers, ALL, lower);
	STEP(3);
	open_copies(winners, ALL, higher);
	STEP(7);
	EXPECT_EQ(ALL * 3, sum_of_counts(losers, ALL));
	EXPECT_EQ(ALL * 7, sum_of_counts(winners, ALL));
}

TEST(pinned_on_the_cpu_displaces_a_tasks)
{
	expect_displaced(for_task(), pinned_and_enabled(for_cpu()));
}

TEST(pinned_on_the_task_displaces_a_cpus)
{
	expect_displaced(for_cpu(), pinned_and_enabled(for_task()));
}

TEST(unpinned_on_the_cpu_displaces_a_tasks)
{
	expect_displaced(for_task(), for_cpu());
}

TEST(pinned_on_the_cpu_makes_a_tasks_pinned_fail)
{
	struct event winners[ALL], loser = pinned_and_enabled(for_task());
	struct counts counts;

	ASSERT_OPEN(&loser, NO_GROUP);
	STEP(3);
	EXPECT_COUNT(3, &loser);
	open_copies(winners, ALL, pinned_and_enabled(for_cpu()));
	EXPECT_ERROR(ENODATA, event_read(&loser, &counts));
}

/* The CPU's events have all the counters while the task sleeps, and must make room when it wakes. */
TEST(pinned_on_a_task_displaces_a_cpus_at_each_switch)
{
	struct event on_cpu[ALL], on_child[ALL], event = pinned_and_enabled(for_task());
	struct child child;

	open_copies(on_cpu, ALL, for_cpu());
	ASSERT_OK(child_fork(&child));
	event.pid = child.pid;
	open_copies(on_child, ALL, event);
	ASSERT_OK(child_run(&child, WORKLOAD_TEST_PMU, 7));
	EXPECT_EQ(ALL * 7, sum_of_counts(on_child, ALL));
	EXPECT_EQ(0, sum_of_counts(on_cpu, ALL));
}

TEST(events_of_a_cpu_take_turns)
{
	struct event events[ALL + 2];
	u64 steps;

	open_copies(events, ALL + 2, for_cpu());
	steps = step_until_all_count(events, ALL + 2);
	EXPECT_EQ(ALL * steps, sum_of_counts(events, ALL + 2));
}

TEST_HARNESS_MAIN
