// SPDX-License-Identifier: GPL-2.0-only
/*
 * A trace begins with one ITRACE_START record, which names the task that was running.
 *
 * The bytes do not say whose code they describe, and SWITCH records tell only of later changes.
 * These cases also run on Intel PT.
 */
/* ABI: PERF_RECORD_ITRACE_START */
#include "harness/lib/test.h"
#include "harness/lib/recording.h"
#include "harness/lib/timing.h"
#include "sampling_tests/support/trace.h"

/* No task can be traced while another event traces a whole CPU. */
RUN_ALONE;

/* Where it is written over, no amount of real trace can end it. */
#define MODE RING_OVERWRITE

/* In a second thread the two numbers differ, so one cannot pass for the other. */
TEST(names_the_traced_thread)
{
	struct event event = identified(require_any_tracer());
	struct record record;
	struct child thread;
	struct trace trace;

	ASSERT_OK(child_thread(&thread));
	event.pid = thread.pid;
	open_trace(&trace, event, 2, MODE);
	ENABLE(&trace.event);
	ASSERT_OK(child_run(&thread, WORKLOAD_SYSCALL, 1));
	record = NEXT_RECORD(&trace.ring, ITRACE_START);
	EXPECT_EQ(getpid(), record.itrace_start.pid);
	EXPECT_EQ(thread.pid, record.itrace_start.tid);
	EXPECT_EQ(ID(&trace.event), record.sample.id);
}

TEST(is_not_repeated_at_a_context_switch)
{
	unsigned int starts = 0;
	struct record record;
	struct trace trace;

	open_trace(&trace, require_any_tracer(), 2, MODE);
	ENABLE(&trace.event);
	leave_cpu();
	leave_cpu();
	while (MUST(ring_next(&trace.ring, &record)))
		starts += record.header.type == PERF_RECORD_ITRACE_START;
	EXPECT_EQ(1, starts);
}

TEST_HARNESS_MAIN
