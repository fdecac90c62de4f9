// SPDX-License-Identifier: GPL-2.0-only
/* A PMU that may sample in an NMI can use only the clocks that are safe to read there. */
/* ABI refusal: use_clockid clockid */
#include "harness/lib/test.h"

/*
 * The errno for each kind of event, or 0; the source is perf_event_set_clock(). The software PMU
 * declares that it never runs in an NMI, and the breakpoint PMU does not.
 */
TABLE_FIXTURE(clock, clockid_t id; int software; int breakpoint;);
VARIANT(clock, monotonic, .id = CLOCK_MONOTONIC, .software = 0, .breakpoint = 0);
VARIANT(clock, monotonic_raw, .id = CLOCK_MONOTONIC_RAW, .software = 0, .breakpoint = 0);
VARIANT(clock, realtime, .id = CLOCK_REALTIME, .software = 0, .breakpoint = EINVAL);
VARIANT(clock, boottime, .id = CLOCK_BOOTTIME, .software = 0, .breakpoint = EINVAL);
VARIANT(clock, tai, .id = CLOCK_TAI, .software = 0, .breakpoint = EINVAL);
VARIANT(clock, thread_time, .id = CLOCK_THREAD_CPUTIME_ID, .software = EINVAL,
	.breakpoint = EINVAL);
VARIANT(clock, coarse, .id = CLOCK_MONOTONIC_COARSE, .software = EINVAL, .breakpoint = EINVAL);

static void expect_answer(struct event event, clockid_t id, int error)
{
	event.attr.clockid = id;
	EXPECT_ACCEPTED(event, NO_GROUP); /* without use_clockid, the id is not looked at */
	event.attr.use_clockid = 1;
	EXPECT_OPEN_RESULT(error, event, NO_GROUP);
}

TEST_F(clock, on_a_software_event)
{
	expect_answer(software_event(PERF_COUNT_SW_DUMMY), variant->id, variant->software);
}

TEST_F(clock, on_a_breakpoint)
{
	struct event event;

	require_breakpoints(HW_BREAKPOINT_W, 1);
	ASSERT_OK(workload_event(&event, WORKLOAD_WATCHPOINT));
	expect_answer(event, variant->id, variant->breakpoint);
}

TEST_HARNESS_MAIN
