// SPDX-License-Identifier: GPL-2.0-only
/* A cgroup event's times do not depend on what else counts on its CPU. */
/* ABI: PERF_FLAG_PID_CGROUP PERF_FORMAT_TOTAL_TIME_ENABLED */
#include "harness/lib/test.h"

#include "harness/lib/timing.h"
#include "harness/lib/cgroup.h"

RUN_ALONE;

TEST(first_cgroup_event_keeps_time)
{
	struct event whole = enabled(software_event(PERF_COUNT_SW_DUMMY));
	struct event event = enabled(timed_event(PERF_COUNT_SW_DUMMY));
	struct cgroup cgroup;
	u64 start, worked, time;

	require_access(ACCESS_CPU_WIDE);
	require_cpus(&whole.cpu, 1);
	ASSERT_OK(cpu_pin(whole.cpu));
	cgroup = cgroup_make(NULL);
	cgroup_enter(&cgroup, 0);
	whole.pid = -1;
	ASSERT_OPEN(&whole, NO_GROUP);

	keep_plain_event_on_cpu(whole.cpu);
	event = in_cgroup(event, &cgroup, whole.cpu);
	start = wall_ns();
	ASSERT_OPEN(&event, NO_GROUP);
	worked = work_on_cpu();
	time = COUNTS(&event).time_enabled;
	EXPECT_DESPITE(DEFECT_FIRST_CGROUP_TIMES, time_within(worked, wall_ns() - start, time),
		       "time_enabled: expected %llu ns or a little more, got %llu", worked, time);
}

TEST_HARNESS_MAIN
