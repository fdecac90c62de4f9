// SPDX-License-Identifier: GPL-2.0-only
/*
 * A PMU's perf_event_mux_interval_ms in sysfs says how long a turn on its counters lasts.
 *
 * A user raises it where reprogramming the counters at every tick disturbs what is measured.
 */
#include "harness/lib/test.h"
#include "harness/lib/test_pmu.h"
#include "harness/lib/timing.h"

RUN_ALONE;

#define SETTING "/sys/bus/event_source/devices/" TEST_PMU_COUNTERS "/perf_event_mux_interval_ms"
#define INTERVAL_MS "50" /* longer than three ticks, which is all that the default would need */
#define NS_PER_MS 1000000ULL

/*
 * Each rotation lets one more event in. The first may come at once and the second soon after, if the
 * timer was late, but a whole interval lies between the first and the third.
 */
#define NR_EVENTS (TEST_PMU_NR_COUNTERS + 3)

TEST(three_rotations_outlast_an_interval)
{
	struct event events[NR_EVENTS], event = enabled(require_test_counter());
	u64 start;

	require_own_machine();
	stay_on_cpu(); /* each CPU has a timer of its own */
	ASSERT_OK(change_setting(SETTING, INTERVAL_MS));
	start = wall_ns();
	open_copies(events, NR_EVENTS, event);
	step_until_all_count(events, NR_EVENTS);
	EXPECT_LE(atoi(INTERVAL_MS) * NS_PER_MS, wall_ns() - start);
}

TEST_HARNESS_MAIN
