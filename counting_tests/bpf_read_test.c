// SPDX-License-Identifier: GPL-2.0-only
/* A BPF program reads what read() would, but only from an event that it can reach without another CPU's help. */
/* ABI: PERF_FORMAT_TOTAL_TIME_ENABLED PERF_FORMAT_TOTAL_TIME_RUNNING pinned */
#include "harness/test.h"
#include "sampling_tests/bpf_caller.h"
#include "sampling_tests/ioctl_calls.h"

#define LONG_NS 3000000

static struct event timed(u64 config)
{
	struct event event = software_event(config);

	event.attr.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
	return event;
}

TEST(stopped_event_reads_exactly)
{
	struct event event = timed(PERF_COUNT_SW_PAGE_FAULTS);
	struct bpf_outcome read;

	require_workload(WORKLOAD_FAULT);
	ASSERT_OPEN(&event, NO_GROUP);
	hit_enabled(&event, WORKLOAD_FAULT, 7);
	read = bpf_reads(&event);
	ASSERT_OK(read.result);
	EXPECT_EQ(7, read.count);
	EXPECT_EQ(COUNTS(&event).time_enabled, read.time_enabled);
	EXPECT_EQ(COUNTS(&event).time_running, read.time_running);
}

static void expect_between_two_reads(struct event event, struct counts *after)
{
	struct bpf_outcome read;
	struct counts before;

	ASSERT_OPEN(&event, NO_GROUP);
	ENABLE(&event);
	/* Long beside the rest, so that a doubled time is out of bounds. */
	spin_ns(LONG_NS);
	before = COUNTS(&event);
	read = bpf_reads(&event);
	*after = COUNTS(&event);
	ASSERT_OK(read.result);
	EXPECT_BETWEEN(before.time_enabled + 1, after->time_enabled, read.time_enabled);
	EXPECT_BETWEEN(before.time_running + !!after->time_running, after->time_running,
		       read.time_running);
	EXPECT_BETWEEN(before.member[0].value + !!after->time_running, after->member[0].value,
		       read.count);
}

TEST(running_event_is_brought_up_to_date)
{
	struct counts after;

	expect_between_two_reads(timed(PERF_COUNT_SW_TASK_CLOCK), &after);
	EXPECT_LT(0, after.time_running);
}

TEST(event_of_this_cpu_is_brought_up_to_date)
{
	struct event event = timed(PERF_COUNT_SW_CPU_CLOCK);
	struct counts after;

	require_access(ACCESS_CPU_WIDE);
	require_cpus(&event.cpu, 1);
	ASSERT_OK(cpu_pin(event.cpu));
	event.pid = -1;
	expect_between_two_reads(event, &after);
	EXPECT_LT(0, after.time_running);
}

/* @event, bound to a CPU that the caller stays away from. */
static struct event elsewhere(struct event event)
{
	int cpus[2];

	require_cpus(cpus, 2);
	ASSERT_OK(cpu_pin(cpus[0]));
	event.cpu = cpus[1];
	return event;
}

TEST(waiting_event_is_enabled_but_not_running)
{
	struct counts after;

	expect_between_two_reads(elsewhere(timed(PERF_COUNT_SW_TASK_CLOCK)), &after);
	EXPECT_EQ(0, after.time_running);
}

static long result_of_reading(struct event event)
{
	ASSERT_OPEN(&event, NO_GROUP);
	return bpf_reads(&event).result;
}

TEST(not_another_task)
{
	struct event event = timed(PERF_COUNT_SW_DUMMY);
	struct child child;

	EXPECT_OK(result_of_reading(event));
	ASSERT_OK(child_fork(&child));
	event.pid = child.pid;
	EXPECT_ERROR(EINVAL, result_of_reading(event));
}

TEST(not_another_cpu)
{
	struct event event = elsewhere(timed(PERF_COUNT_SW_DUMMY));

	require_access(ACCESS_CPU_WIDE);
	EXPECT_OK(result_of_reading(event));
	event.pid = -1;
	EXPECT_ERROR(EINVAL, result_of_reading(event));
}

TEST(pinned_event_must_be_running)
{
	struct event event = timed(PERF_COUNT_SW_DUMMY);

	event.attr.pinned = 1;
	EXPECT_OK(result_of_reading(enabled(event)));
	EXPECT_ERROR(EBUSY, result_of_reading(event));
}

/* Its count is spread over the children. */
TEST(map_takes_no_inherited_event)
{
	struct event event = timed(PERF_COUNT_SW_DUMMY);

	EXPECT_OK(bpf_event_map(ASSERT_OPEN(&event, NO_GROUP)));
	event = inherited(event);
	EXPECT_ERROR(EOPNOTSUPP, bpf_event_map(ASSERT_OPEN(&event, NO_GROUP)));
}

TEST(map_takes_only_events)
{
	EXPECT_ERROR(EBADF, bpf_event_map(INT_MAX));
	EXPECT_ERROR(EBADF, bpf_event_map(STDOUT_FILENO));
}

TEST_HARNESS_MAIN
