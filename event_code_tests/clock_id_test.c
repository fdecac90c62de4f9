// SPDX-License-Identifier: GPL-2.0-only
/* A PMU that may sample in an NMI can use only the clocks that are safe to read there. */
/* ABI refusal: use_clockid clockid */
#include "harness/lib/test.h"

TABLE_FIXTURE(clock, clockid_t id; int software; int breakpoint;);
VARIANT(clock, monotonic, CLOCK_MONOTONIC, 0, 0);
VARIANT(clock, monotonic_raw, CLOCK_MONOTONIC_RAW, 0, 0);
VARIANT(clock, realtime, CLOCK_REALTIME, 0, EINVAL);
VARIANT(clock, boottime, CLOCK_BOOTTIME, 0, EINVAL);
VARIANT(clock, tai, CLOCK_TAI, 0, EINVAL);
VARIANT(clock, thread_time, CLOCK_THREAD_CPUTIME_ID, EINVAL, EINVAL);
VARIANT(clock, coarse, CLOCK_MONOTONIC_COARSE, EINVAL, EINVAL);

static void expect_answer(struct event event, clockid_t id, int error)
{
	event.attr.clockid = id;
	EXPECT_ACCEPTED(event, NO_GROUP);
	event.attr.use_clockid = 1;
	EXPECT_OPEN_RESULT(error, event, NO_GROUP);
}

TEST_F(clock, on_a_software_event)
{
	expect_answer(software_event(PERF_COUNT_SW_DUMMY), variant->id, variant->software);
}

TEST_F(clock, on_a_breakpoint)
{
	expect_answer(require_workload(WORKLOAD_WATCHPOINT), variant->id, variant->breakpoint);
}

TEST_HARNESS_MAIN
