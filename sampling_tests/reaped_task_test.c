// SPDX-License-Identifier: GPL-2.0-only
/*
 * A thread gives up its id before it leaves its CPU for the last time. What it writes then names
 * the task -1. It must not be 0: that is the idle task, and a reader would count the time as idle.
 *
 * The value is from perf_event_pid_type(); perf's tool reads it so.
 */
/* ABI: context_switch PERF_RECORD_SWITCH_CPU_WIDE */
#include <sys/syscall.h>

#include "harness/lib/recording.h"
#include "harness/lib/test.h"
#include "harness/lib/timing.h"

static bool is_traced(void)
{
	static char status[16384];

	ASSERT_OK(file_read("/proc/self/status", status, sizeof(status)));
	return !strstr(status, "\nTracerPid:\t0\n");
}

/* The first record after the thread's last switch in, which is its switch out. */
static struct record last_switch_out(struct recording *recording, pid_t tid)
{
	struct record record, last = {};
	bool is_running = false;

	while (take_any(recording, &record)) {
		MUST_HOLD(record.header.type == PERF_RECORD_SWITCH_CPU_WIDE, "records were lost");
		if (is_running)
			last = record;
		is_running = record.sample.tid == (u32)tid &&
			     !(record.header.misc & PERF_RECORD_MISC_SWITCH_OUT);
	}
	ASSERT_TRUE(last.header.misc & PERF_RECORD_MISC_SWITCH_OUT);
	return last;
}

TEST(last_switch_names_no_task)
{
	struct event event = on_whole_cpu(side_band(), stay_on_cpu());
	struct recording recording;
	struct child thread;
	pid_t tid;

	/* A traced thread keeps its id until the tracer has heard of its end. */
	REQUIRE(!is_traced(), "needs to run without a tracer");
	event.attr.context_switch = 1;
	start_recording(&recording, event);
	ASSERT_OK(child_thread(&thread));
	tid = thread.pid;
	ASSERT_OK(child_finish(&thread));
	/* Once the id is gone and we have the CPU, the thread has left it without one. */
	while (!syscall(SYS_tgkill, getpid(), tid, 0))
		leave_cpu();
	EXPECT_EQ_OR_DEFECT(-1, (s32)last_switch_out(&recording, tid).sample.tid,
			    DEFECT_DEAD_TASK_PID, 0);
}

TEST_HARNESS_MAIN
