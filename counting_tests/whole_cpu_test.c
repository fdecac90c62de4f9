// SPDX-License-Identifier: GPL-2.0-only
/*
 * An event on a CPU counts every task there, beside the tasks' own events, and nothing elsewhere.
 */
/* ABI: PERF_EVENT_IOC_ENABLE PERF_EVENT_IOC_DISABLE */
/* ABI default: pinned */
#include "counting_tests/support/hits.h"
#include "harness/lib/test.h"

#include "harness/lib/timing.h"

/* Long beside the system calls around it. */
#define SLEEP_US 3000

SOURCE_FIXTURE;
SOURCE(syscall, SYSCALL);

/*
 * Opens and enables @event for @cpu. A filter lets through the calls of the case and of @other, and
 * leaves out those of other programs, for which the cases' "stranger" stands.
 */
static struct event open_on_cpu(struct event event, int cpu, pid_t other)
{
	char filter[64];

	require_access(ACCESS_CPU_WIDE);
	/* Some kernels let only those set a filter who may also read the raw fields. */
	require_access(ACCESS_RAW_TRACEPOINTS);
	require_initial_pid_namespace();
	event.pid = -1;
	event.cpu = cpu;
	ASSERT_OPEN(&event, NO_GROUP);
	snprintf(filter, sizeof(filter), "common_pid == %d || common_pid == %d", getpid(), other);
	ASSERT_OK(event_set_filter(&event, filter));
	ENABLE(&event);
	return event;
}

static struct event open_on_task(struct event event)
{
	ASSERT_OPEN(&event, NO_GROUP);
	ENABLE(&event);
	return event;
}

TEST_F(source, each_cpu_counts_its_own_tasks)
{
	struct event events[2];
	struct child child, stranger;
	int cpus[2];

	require_cpus(cpus, 2);
	ASSERT_OK(cpu_pin(cpus[0]));
	ASSERT_OK(child_fork(&child));
	ASSERT_OK(child_fork(&stranger));
	for (int i = 0; i < 2; i++)
		events[i] = open_on_cpu(self->event, cpus[i], child.pid);
	HIT(1);
	CHILD_HIT(&child, 2);
	CHILD_HIT(&stranger, UNCOUNTED);
	ASSERT_OK(child_pin(&child, cpus[1]));
	CHILD_HIT(&child, 4);
	DISABLE(&events[1]);
	CHILD_HIT(&child, UNCOUNTED);
	EXPECT_COUNT(1 + 2, &events[0]);
	EXPECT_COUNT(4, &events[1]);
}

/*
 * The kernel ranks events: a CPU's pinned ones, a task's pinned ones, a CPU's others, a task's
 * others. For a new one, ctx_resched() takes those of lower rank off the CPU, and must put them all
 * back.
 */
TEST_F(source, pinned_and_plain_events_of_task_and_cpu_all_count)
{
	struct event plain = self->event, pinned = plain;
	struct event cpu_plain, task_plain, cpu_pinned, task_pinned;
	struct child child, stranger;
	int cpu = stay_on_cpu();

	pinned.attr.pinned = 1;
	ASSERT_OK(child_fork(&child));
	ASSERT_OK(child_fork(&stranger));
	cpu_plain = open_on_cpu(plain, cpu, child.pid);
	HIT(1);
	task_plain = open_on_task(plain);
	HIT(2);
	cpu_pinned = open_on_cpu(pinned, cpu, child.pid);
	HIT(4);
	task_pinned = open_on_task(pinned);
	HIT(8);
	CHILD_HIT(&child, 100);
	CHILD_HIT(&stranger, UNCOUNTED);
	HIT(16);
	EXPECT_COUNT(1 + 2 + 4 + 8 + 100 + 16, &cpu_plain);
	EXPECT_COUNT(2 + 4 + 8 + 16, &task_plain);
	EXPECT_COUNT(4 + 8 + 100 + 16, &cpu_pinned);
	EXPECT_COUNT(8 + 16, &task_pinned);
}

/* A CPU's events are never switched out, not even for the idle task. */
TEST(times_run_while_the_cpu_idles)
{
	struct event event = enabled(timed_event(PERF_COUNT_SW_CPU_CLOCK));
	u64 start = wall_ns(), slept, count;

	require_access(ACCESS_CPU_WIDE);
	event.pid = -1;
	event.cpu = stay_on_cpu();
	ASSERT_OPEN(&event, NO_GROUP);
	slept = wall_ns();
	usleep(SLEEP_US);
	slept = wall_ns() - slept;
	count = COUNT(&event);
	EXPECT_TIME(slept, wall_ns() - start, count);
	EXPECT_RAN_SINCE(slept, start, &event);
}

TEST_HARNESS_MAIN
