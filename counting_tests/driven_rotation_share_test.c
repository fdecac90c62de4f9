// SPDX-License-Identifier: GPL-2.0-only
/*
 * Each turn on the counters goes into the time_running of the group that had it.
 *
 * A read() would bring the times up to date, and hide a rotation that did not. So the turns are
 * watched on the control pages.
 */
/* ABI: PERF_FORMAT_TOTAL_TIME_RUNNING */
#include "harness/lib/test.h"
#include "harness/lib/cgroup.h"
#include "harness/lib/recording.h"
#include "harness/lib/test_pmu.h"
#include "harness/lib/timing.h"

RUN_ALONE;

#define GROUP_SIZE (TEST_PMU_NR_COUNTERS - 1) /* two of these never fit together */
#define SHARE_NS 20000000 /* several turns */

/* Spins for a moment. Returns how long, if the event had a counter all the while, and else 0. */
static u64 spin_on_counter(const volatile struct perf_event_mmap_page *page)
{
	u32 lock = page->lock, index = page->index;
	u64 start = wall_ns(), spun;

	do {
		spun = wall_ns() - start;
	} while (spun < SHARE_NS / 200);
	return index && page->lock == lock ? spun : 0;
}

static void expect_shares(struct event event)
{
	struct event groups[2][GROUP_SIZE];
	u64 start = wall_ns(), seen[2] = {};
	struct ring rings[2];

	for (int i = 0; i < 2; i++) {
		open_as_group(groups[i], GROUP_SIZE, enabled(with_times(event)));
		ASSERT_OK(ring_map(&rings[i], &groups[i][0], 0, RING_CONSUME));
	}
	while (seen[0] < SHARE_NS || seen[1] < SHARE_NS) {
		int i = !rings[0].page->index;

		seen[i] += spin_on_counter(rings[i].page);
	}
	for (int i = 0; i < 2; i++) {
		u64 running = COUNTS(&groups[i][0]).time_running;

		EXPECT_TIME(seen[i], wall_ns() - start - seen[!i], running);
	}
}

TEST(of_a_task)
{
	expect_shares(require_test_counter());
}

TEST(of_a_cpu)
{
	expect_shares(on_whole_cpu(require_test_counter(), stay_on_cpu()));
}

TEST(of_a_cgroup)
{
	struct event event = require_test_counter();
	struct cgroup cgroup = cgroup_make(NULL);
	int cpu = stay_on_cpu();
	struct event dummy;

	require_access(ACCESS_CPU_WIDE);
	keep_plain_event_on_cpu(cpu);
	/* An event that is there before the task keeps DEFECT_FIRST_CGROUP_TIMES away. */
	dummy = in_cgroup(enabled(software_event(PERF_COUNT_SW_DUMMY)), &cgroup, cpu);
	ASSERT_OPEN(&dummy, NO_GROUP);
	cgroup_enter(&cgroup, 0);
	expect_shares(in_cgroup(event, &cgroup, cpu));
}

TEST_HARNESS_MAIN
