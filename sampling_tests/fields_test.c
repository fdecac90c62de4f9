// SPDX-License-Identifier: GPL-2.0-only
/* A sample says who, where and when, as the task itself knows it. */
/*
 * ABI: sample_type PERF_SAMPLE_IP PERF_SAMPLE_TID PERF_SAMPLE_TIME PERF_SAMPLE_ADDR
 * PERF_SAMPLE_ID PERF_SAMPLE_STREAM_ID PERF_SAMPLE_IDENTIFIER PERF_SAMPLE_CPU
 * PERF_SAMPLE_PERIOD PERF_SAMPLE_RAW
 */
#include <time.h>

#include "harness/lib/test.h"

ALL_SOURCES;

static void record_fields(u64 sample_type, struct event *event, struct ring *ring)
{
	*event = sampling(*event, sample_type);
	ASSERT_RECORDING(event, ring, 1);
	ENABLE(event);
}

TEST_F(source, tid)
{
	struct sample sample;
	struct child thread;
	struct ring ring;

	ASSERT_OK(child_thread(&thread));
	self->event.pid = thread.pid;
	record_fields(PERF_SAMPLE_TID, &self->event, &ring);
	CHILD_HIT(&thread, 1);
	sample = NEXT_SAMPLE(&ring);
	EXPECT_EQ(getpid(), sample.pid);
	EXPECT_EQ(thread.pid, sample.tid);
}

TEST_F(source, time)
{
	struct ring ring;
	u64 before, after;

	self->event.attr.use_clockid = 1;
	self->event.attr.clockid = CLOCK_MONOTONIC_RAW;
	record_fields(PERF_SAMPLE_TIME, &self->event, &ring);
	before = host_clock_ns(CLOCK_MONOTONIC_RAW);
	HIT(1);
	after = host_clock_ns(CLOCK_MONOTONIC_RAW);
	EXPECT_BETWEEN(before, after, NEXT_SAMPLE(&ring).time);
}

TEST_F(source, ids)
{
	struct sample sample;
	struct ring ring;

	record_fields(PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID, &self->event,
		      &ring);
	HIT(1);
	sample = NEXT_SAMPLE(&ring);
	EXPECT_EQ(ID(&self->event), sample.identifier);
	EXPECT_EQ(ID(&self->event), sample.id);
	EXPECT_EQ(ID(&self->event), sample.stream_id);
}

TEST_F(source, cpu)
{
	struct cpus allowed;
	struct ring ring;

	ASSERT_OK(cpus_allowed(&allowed));
	record_fields(PERF_SAMPLE_CPU, &self->event, &ring);
	for_each_cpu(cpu, &allowed) {
		struct sample sample;

		ASSERT_OK(cpu_pin(cpu));
		HIT(1);
		sample = NEXT_SAMPLE(&ring);
		EXPECT_EQ(cpu, sample.cpu);
		EXPECT_EQ(0, sample.cpu_reserved);
	}
}

TEST_F(source, period)
{
	struct ring ring;

	record_fields(PERF_SAMPLE_PERIOD, &self->event, &ring);
	HIT(1);
	EXPECT_EQ(1, NEXT_SAMPLE(&ring).period);
}

TEST_F(source, user_mode)
{
	struct ring ring;

	record_fields(0, &self->event, &ring);
	HIT(1);
	EXPECT_EQ(PERF_RECORD_MISC_USER,
		  NEXT_RECORD(&ring, SAMPLE).header.misc & PERF_RECORD_MISC_CPUMODE_MASK);
}

static struct sample one_sample(enum workload workload, u64 sample_type)
{
	struct event event = require_workload(workload);
	struct ring ring;

	record_fields(sample_type, &event, &ring);
	ASSERT_OK(workload_run(workload, 1));
	return NEXT_SAMPLE(&ring);
}

TEST(addr_of_a_fault)
{
	EXPECT_EQ(workload_address(WORKLOAD_FAULT),
		  one_sample(WORKLOAD_FAULT, PERF_SAMPLE_ADDR).addr);
}

TEST(addr_of_a_watchpoint)
{
	EXPECT_EQ(workload_address(WORKLOAD_WATCHPOINT),
		  one_sample(WORKLOAD_WATCHPOINT, PERF_SAMPLE_ADDR).addr);
}

TEST(ip_of_a_breakpoint)
{
	EXPECT_EQ(workload_address(WORKLOAD_BREAKPOINT),
		  one_sample(WORKLOAD_BREAKPOINT, PERF_SAMPLE_IP).ip);
}

TEST(ip_of_a_uprobe)
{
	EXPECT_EQ(workload_address(WORKLOAD_UPROBE),
		  one_sample(WORKLOAD_UPROBE, PERF_SAMPLE_IP).ip);
}

TEST(raw_data_of_a_tracepoint)
{
	struct event event = require_workload(WORKLOAD_SYSCALL);
	struct ring ring;
	size_t offset;

	ASSERT_EQ(sizeof(long), MUST(tracepoint_field(WORKLOAD_TRACEPOINT, "pid", &offset)));
	record_fields(PERF_SAMPLE_RAW, &event, &ring);
	ASSERT_OK(workload_run(WORKLOAD_SYSCALL, 3));
	for (long hit = 0; hit < 3; hit++) {
		struct sample sample = NEXT_SAMPLE(&ring);
		long argument;

		ASSERT_LE(offset + sizeof(argument), sample.raw.size);
		memcpy(&argument, sample.raw.data + offset, sizeof(argument));
		EXPECT_EQ(hit, argument);
	}
}

TEST_HARNESS_MAIN
