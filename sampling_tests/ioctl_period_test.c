// SPDX-License-Identifier: GPL-2.0-only
/* PERIOD replaces the period at once, without waiting for the old one to run out. */
/* ABI: PERF_EVENT_IOC_PERIOD sample_period */
#include <sched.h>
#include <sys/syscall.h>

#include "harness/lib/test.h"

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

/* A context switch right after the ioctl hides the defect, so any of several trials decides. */
TEST_F(source, old_period_does_not_return)
{
	int short_trials = 0;

	for (int trial = 0; trial < 4; trial++) {
		struct event event = self->event;
		struct record record;
		struct ring ring;
		int samples = 0;

		record_counts(&event, &ring, 1000);
		ENABLE(&event);
		ASSERT_OK(event_set_period(&event, 5));
		HIT(15);
		while (MUST(ring_next(&ring, &record)))
			samples++;
		short_trials += samples < 3;
		ring_unmap(&ring);
		event_close(&event);
	}
	EXPECT_DESPITE(DEFECT_OLD_PERIOD_RETURNS, !short_trials,
		       "15 hits at a period of 5 gave fewer than 3 samples in %d of 4 trials",
		       short_trials);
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
