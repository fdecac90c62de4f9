// SPDX-License-Identifier: GPL-2.0-only
/*
 * A task's event for one CPU is enabled, but not running, while the task is on another. Once the
 * task has died, both times stand still.
 *
 * Tools scale a count by time_enabled / time_running, so either time being off falsifies it. A read
 * with PERF_FORMAT_GROUP and a pinned event each take a path of their own.
 */
/* ABI: PERF_FORMAT_TOTAL_TIME_ENABLED PERF_FORMAT_TOTAL_TIME_RUNNING PERF_FORMAT_GROUP */
#include "harness/lib/test.h"

#include "harness/lib/timing.h"

TABLE_FIXTURE(read, u64 format; bool pinned;);
VARIANT(read, single, .format = 0);
VARIANT(read, group, .format = PERF_FORMAT_GROUP);
VARIANT(read, pinned, .pinned = true);

static struct event open_clock(const FIXTURE_VARIANT(read) * variant, pid_t pid, int cpu)
{
	struct event event = timed_event(PERF_COUNT_SW_TASK_CLOCK);

	event.attr.read_format |= variant->format;
	event.attr.pinned = variant->pinned;
	event.pid = pid;
	event.cpu = cpu;
	ASSERT_OPEN(&event, NO_GROUP);
	return event;
}

/* Not even a pinned event is in error for that: it has not lost a counter to another. */
TEST_F(read, never_on_the_events_cpu)
{
	struct event event;
	struct counts counts;
	u64 start, worked;
	int cpus[2];

	require_cpus(cpus, 2);
	ASSERT_OK(cpu_pin(cpus[0]));
	event = open_clock(variant, 0, cpus[1]);
	work_on_cpu();
	start = wall_ns();
	ENABLE(&event);
	worked = work_on_cpu();
	counts = COUNTS(&event);
	EXPECT_TIME(worked, wall_ns() - start, counts.time_enabled);
	worked += work_on_cpu();
	DISABLE(&event);
	counts = COUNTS(&event);
	EXPECT_TIME(worked, wall_ns() - start, counts.time_enabled);
	EXPECT_EQ(0, counts.time_running);
	EXPECT_EQ(0, counts.member[0].value);
	work_on_cpu();
	EXPECT_EQ(counts.time_enabled, COUNTS(&event).time_enabled);
}

/* The times of an inherited copy and of a dead one add up field by field. */
TEST_F(read, partly_on_the_events_cpu)
{
	struct event event = enabled(inherited(timed_event(PERF_COUNT_SW_DUMMY)));
	u64 start = wall_ns(), there, elsewhere;
	struct child child;
	int cpus[2];

	require_cpus(cpus, 2);
	ASSERT_OK(cpu_pin(cpus[0]));
	event.attr.read_format |= variant->format;
	event.attr.pinned = variant->pinned;
	event.cpu = cpus[1];
	ASSERT_OPEN(&event, NO_GROUP);
	ASSERT_OK(child_fork(&child));
	elsewhere = work_on_cpu() + child_work_on_cpu(&child);
	ASSERT_OK(child_pin(&child, cpus[1]));
	there = child_work_on_cpu(&child);
	ASSERT_OK(child_pin(&child, cpus[0]));
	for (int dead = 0; dead < 2; dead++) {
		struct counts counts = COUNTS(&event);
		u64 passed = wall_ns() - start;

		EXPECT_TIME(there, passed - elsewhere, counts.time_running);
		EXPECT_TIME(elsewhere, passed, counts.time_enabled - counts.time_running);
		if (!dead)
			ASSERT_OK(child_finish(&child));
	}
}

/* The exit puts the event in PERF_EVENT_STATE_EXIT, out of which no ioctl brings it. */
TEST_F(read, dead_task)
{
	u64 start, worked, time;
	struct event event;
	struct child child;

	ASSERT_OK(child_fork(&child));
	event = open_clock(variant, child.pid, -1);
	start = wall_ns();
	ENABLE(&event);
	worked = child_work_on_cpu(&child);
	ASSERT_OK(child_finish(&child));
	time = EXPECT_RAN_SINCE(worked, start, &event);
	EXPECT_TIME(worked, wall_ns() - start, COUNT(&event));
	DISABLE(&event);
	ENABLE(&event);
	work_on_cpu();
	EXPECT_EQ(time, COUNTS(&event).time_enabled);
	EXPECT_EQ(time, COUNTS(&event).time_running);
}

static int work_and_exit(void *proven)
{
	**(u64 **)proven = work_on_cpu();
	_exit(0);
}

/*
 * The child goes from its work straight to its exit, so the exit must bring the times up to date.
 */
TEST_F(read, last_stretch_before_the_exit_counts)
{
	u64 *worked = shared_memory(sizeof(*worked)), start;
	struct event event;
	struct child child;

	ASSERT_OK(child_fork(&child));
	event = open_clock(variant, child.pid, -1);
	start = wall_ns();
	ENABLE(&event);
	EXPECT_ERROR(EPIPE, child_call(&child, work_and_exit, &worked, sizeof(worked)));
	ASSERT_OK(child_finish(&child));
	EXPECT_RAN_SINCE(*worked, start, &event);
	EXPECT_TIME(*worked, wall_ns() - start, COUNT(&event));
}

TEST_HARNESS_MAIN
