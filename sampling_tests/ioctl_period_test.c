// SPDX-License-Identifier: GPL-2.0-only
/* PERIOD replaces the period at once, without waiting for the old one to run out. */
/* ABI: PERF_EVENT_IOC_PERIOD sample_period */
#include <sched.h>
#include <sys/syscall.h>

#include "harness/lib/test.h"
#include "harness/lib/timing.h"

SOURCE_FIXTURE;
SOURCE(fault, FAULT);
SOURCE(watchpoint, WATCHPOINT);

/* Each sample tells the count at which it was taken. */
static void record_counts(struct event *event, struct ring *ring, u64 period)
{
	event->attr.sample_type = PERF_SAMPLE_READ;
	event->attr.sample_period = period;
	ASSERT_RECORDING(event, ring, 1);
}

static void expect_samples_at(struct ring *ring, u64 first, u64 second)
{
	EXPECT_EQ(first, NEXT_SAMPLE(ring).read.member[0].value);
	EXPECT_EQ(second, NEXT_SAMPLE(ring).read.member[0].value);
	EXPECT_NO_RECORD(ring);
}

TEST_F(source, while_disabled)
{
	struct ring ring;

	record_counts(&self->event, &ring, 1000);
	hit_while_enabled(&self->event, variant->workload, 3);
	ASSERT_OK(event_set_period(&self->event, 5));
	hit_while_enabled(&self->event, variant->workload, 14);
	expect_samples_at(&ring, 8, 13);
}

TEST_F(source, while_the_task_sleeps)
{
	struct child child;
	struct ring ring;

	ASSERT_OK(child_fork(&child));
	CHILD_HIT(&child, 1);
	self->event.pid = child.pid;
	record_counts(&self->event, &ring, 2);
	ENABLE(&self->event);
	CHILD_HIT(&child, 1);
	DISABLE(&self->event);
	ASSERT_OK(event_set_period(&self->event, 7));
	ENABLE(&self->event);
	CHILD_HIT(&child, 20);
	expect_samples_at(&ring, 8, 15);
}

/* From the second sample on, which DEFECT_OLD_PERIOD_RETURNS may delay. */
static void expect_pace(struct ring *ring, u64 period)
{
	u64 last;

	NEXT_RECORD(ring, SAMPLE);
	last = NEXT_SAMPLE(ring).read.member[0].value;
	for (u64 i = 1; i <= 4; i++)
		EXPECT_EQ(last + i * period, NEXT_SAMPLE(ring).read.member[0].value);
}

TEST_F(source, while_running)
{
	struct ring ring;

	record_counts(&self->event, &ring, 7);
	ENABLE(&self->event);
	ASSERT_OK(event_set_period(&self->event, 3));
	HIT(30);
	EXPECT_COUNT(30, &self->event);
	expect_pace(&ring, 3);
}

TEST_F(source, rest_of_the_old_period_is_dropped)
{
	struct ring ring;

	record_counts(&self->event, &ring, 1000);
	ENABLE(&self->event);
	HIT(3);
	ASSERT_OK(event_set_period(&self->event, 5));
	HIT(5);
	EXPECT_BETWEEN(4, 8, NEXT_SAMPLE(&ring).read.member[0].value);
}

/*
 * Cuts a running event's period from 20 to 5, and takes 32 hits. Returns a mask with a bit for each
 * count at which a sample was taken. Adds 1 to @unswitched if the task kept its CPU up to the first.
 */
static u64 samples_after_a_cut(struct event event, enum workload workload, int *unswitched)
{
	u64 switches, sampled = 0;
	struct record record;
	struct ring ring;

	record_counts(&event, &ring, 20);
	ENABLE(&event);
	switches = thread_switches();
	ASSERT_OK(event_set_period(&event, 5));
	ASSERT_OK(workload_run(workload, 1));
	*unswitched += thread_switches() == switches;
	ASSERT_OK(workload_run(workload, 31));
	DISABLE(&event);
	EXPECT_COUNT(32, &event);
	while (MUST(ring_next(&ring, &record)))
		sampled |= 1ULL << record.sample.read.member[0].value % 64;
	ring_unmap(&ring);
	event_close(&event);
	return sampled;
}

/*
 * A context switch between the ioctl and the next hit hides the defect, and so does another task's
 * change to the CPU's events. So this goes on until several trials had no switch.
 */
TEST_F(source, old_period_does_not_return)
{
	const u64 first = 1 << 1, early = 1 << 5 | 1 << 10 | 1 << 15,
		  late = 1 << 20 | 1 << 25 | 1 << 30;
	int unswitched = 0;
	bool right = true;

	for (int trial = 0; trial < 100 && unswitched < 4 && right; trial++) {
		u64 sampled = samples_after_a_cut(self->event, variant->workload, &unswitched);

		/* The ioctl ends the current period, so the very next hit may be sampled too. */
		right = (sampled & ~first) == (early | late);
		EXPECT_OR_DEFECT(right, DEFECT_OLD_PERIOD_RETURNS, sampled == (first | late),
				 "hits that were sampled, as a mask: expected %#llx, got %#llx",
				 early | late, sampled);
	}
	REQUIRE(unswitched || !right,
		"needs a system call without a context switch: run without a tracer");
}

struct spinner {
	int cpu;
	_Atomic pid_t tid;
	_Atomic bool released;
};

static void *spin_then_hit(void *data)
{
	struct spinner *spinner = data;

	ASSERT_OK(cpu_pin(spinner->cpu));
	spinner->tid = (pid_t)syscall(SYS_gettid);
	while (!spinner->released)
		;
	ASSERT_OK(workload_run(WORKLOAD_WATCHPOINT, 30));
	return NULL;
}

TEST(watchpoint_running_on_another_cpu)
{
	struct event event = enabled(require_workload(WORKLOAD_WATCHPOINT));
	struct spinner spinner = {};
	struct ring ring;
	pthread_t thread;
	int cpus[2];

	require_cpus(cpus, 2);
	spinner.cpu = cpus[1];
	ASSERT_EQ(0, pthread_create(&thread, NULL, spin_then_hit, &spinner));
	ASSERT_OK(cpu_pin(cpus[0]));
	while (!spinner.tid)
		sched_yield();
	event.pid = spinner.tid;
	record_counts(&event, &ring, 7);
	EXPECT_OK(event_set_period(&event, 3));
	spinner.released = true;
	ASSERT_EQ(0, pthread_join(thread, NULL));
	expect_pace(&ring, 3);
}

TABLE_FIXTURE(clock, u64 config;);
VARIANT(clock, cpu, PERF_COUNT_SW_CPU_CLOCK);
VARIANT(clock, task, PERF_COUNT_SW_TASK_CLOCK);

TEST_F(clock, timer_is_set_anew)
{
	struct event event = enabled(software_event(variant->config));
	u64 end = clock_ns(CLOCK_THREAD_CPUTIME_ID) + 2000000000;
	struct ring ring;

	record_counts(&event, &ring, 3600 * 1000000000ULL);
	EXPECT_NO_RECORD(&ring);
	ASSERT_OK(event_set_period(&event, 200000));
	while (!ring_head(&ring) && clock_ns(CLOCK_THREAD_CPUTIME_ID) < end)
		for (int i = 0; i < 10000; i++)
			ring_head(&ring);
	DISABLE(&event);
	NEXT_RECORD(&ring, SAMPLE);
}

TEST_HARNESS_MAIN
