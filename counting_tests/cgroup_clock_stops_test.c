// SPDX-License-Identifier: GPL-2.0-only
/* A cgroup event keeps time only while a task of the cgroup runs, whatever events it had before. */
/* ABI: PERF_FLAG_PID_CGROUP PERF_FORMAT_TOTAL_TIME_ENABLED */
#include "harness/lib/test.h"

#include "harness/lib/cgroup.h"
#include "harness/lib/timing.h"

/* The first event must be its CPU's last one for a cgroup. */
RUN_ALONE;

TEST(empty_cgroup_has_no_time_after_an_event_was_closed_in_it)
{
	struct event first, second;
	struct cgroup cgroup;
	u64 start, time;
	int cpu;

	require_access(ACCESS_CPU_WIDE);
	cgroup = cgroup_make(NULL);
	cpu = stay_on_cpu();
	keep_plain_event_on_cpu(cpu);
	first = second = in_cgroup(enabled(timed_event(PERF_COUNT_SW_DUMMY)), &cgroup, cpu);

	start = wall_ns();
	ASSERT_OPEN(&first, NO_GROUP);
	cgroup_enter(&cgroup, 0);
	work_on_cpu();
	EXPECT_THAT(COUNTS(&first).time_enabled, "the control kept no time");
	event_close(&first);
	cgroup_leave(0);

	ASSERT_OPEN(&second, NO_GROUP);
	time = COUNTS(&second).time_enabled;
	EXPECT_OR_DEFECT(!time, DEFECT_CGROUP_CLOCK_RUNS_ON,
			 time_within(0, wall_ns() - start, time),
			 "time_enabled: expected 0, got %llu ns", time);
}

TEST_HARNESS_MAIN
