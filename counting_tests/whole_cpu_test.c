// SPDX-License-Identifier: GPL-2.0-only
/* An event on a CPU counts every task there, beside the tasks' own events, and nothing elsewhere. */
/* ABI: PERF_EVENT_IOC_ENABLE PERF_EVENT_IOC_DISABLE */
/* ABI default: pinned */
#include "harness/lib/test.h"

#include "harness/lib/timing.h"

SOURCE_FIXTURE;
SOURCE(syscall, SYSCALL);

/* A filter leaves out the calls of other programs, for which the cases' "stranger" stands. */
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
	CHILD_HIT(&stranger, 30);
	ASSERT_OK(child_pin(&child, cpus[1]));
	CHILD_HIT(&child, 4);
	DISABLE(&events[1]);
	CHILD_HIT(&child, 30);
	EXPECT_COUNT(3, &events[0]);
	EXPECT_COUNT(4, &events[1]);
}

/* Each of these makes the kernel take the others off the CPU and put them back. */
TEST_F(source, pinned_and_plain_events_of_task_and_cpu_all_count)
{
	int cpu = stay_on_cpu();
	struct event events[4];
	struct child child, stranger;

	ASSERT_OK(child_fork(&child));
	ASSERT_OK(child_fork(&stranger));
	for (int i = 0; i < 4; i++) {
		events[i] = self->event;
		events[i].attr.pinned = i >= 2;
		if (i % 2 == 0) {
			events[i] = open_on_cpu(events[i], cpu, child.pid);
		} else {
			ASSERT_OPEN(&events[i], NO_GROUP);
			ENABLE(&events[i]);
		}
		HIT(1);
	}
	CHILD_HIT(&child, 100);
	CHILD_HIT(&stranger, 30);
	HIT(10);
	for (int i = 0; i < 4; i++)
		EXPECT_COUNT((i % 2 ? 14 : 114) - i, &events[i]);
}

TEST(times_run_while_the_cpu_idles)
{
	struct event event = enabled(timed_event(PERF_COUNT_SW_CPU_CLOCK));
	u64 start = wall_ns(), slept, count;

	require_access(ACCESS_CPU_WIDE);
	event.pid = -1;
	event.cpu = stay_on_cpu();
	ASSERT_OPEN(&event, NO_GROUP);
	slept = wall_ns();
	usleep(3000);
	slept = wall_ns() - slept;
	count = COUNT(&event);
	EXPECT_TIME(slept, wall_ns() - start, count);
	EXPECT_RAN_SINCE(slept, start, &event);
}

TEST_HARNESS_MAIN
