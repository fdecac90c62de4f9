// SPDX-License-Identifier: GPL-2.0-only
/*
 * Every issue slot falls into one of the four classes of level 1, so their counts sum to slots.
 * The hardware rounds each class to a 255th of the whole.
 */
#include "harness/lib/test.h"

#include "event_code_tests/support/x86/topdown.h"
#include "harness/lib/hardware.h"
#include "harness/lib/timing.h"

RUN_ALONE;

#define ROUNDS 10000000
#define METRIC_STEPS 255 /* PERF_METRICS has a byte for each */

TEST(level_1_sums_to_slots)
{
	const struct pmu *pmu = require_topdown();
	struct event slots = core_event(SLOTS);
	u64 total, readings, rounding, sum = 0;
	struct counts counts;
	struct cpus allowed;

	require_feature(FEATURE_HARDWARE_COUNTING);
	ASSERT_OK(cpus_allowed(&allowed));
	REQUIRE(stay_on_cpu_of(pmu, &allowed), "needs a CPU of %s: widen the affinity", pmu->name);
	require_counter_of(pmu, CYCLES);

	slots.attr.pinned = 1;
	slots.attr.read_format = PERF_FORMAT_GROUP;
	REQUIRE(counter_probe(slots) != COUNTER_HELD, "needs the slots counter: " OTHER_USERS);
	ASSERT_OPEN(&slots, NO_GROUP);
	for (int i = 0; i < METRICS_PER_LEVEL; i++)
		OPEN_COPY(core_event(METRIC(i)), slots.fd);
	/*
	 * The kernel reads the register at each context switch too, and drops a class's change if
	 * the rounding made it negative. So each reading can add a rounding of its own.
	 */
	readings = thread_switches();
	total = count_loop(&slots, ROUNDS);
	readings = thread_switches() - readings + 1;

	counts = COUNTS(&slots);
	ASSERT_EQ(1 + METRICS_PER_LEVEL, counts.nr);
	for (int i = 1; i <= METRICS_PER_LEVEL; i++)
		sum += counts.member[i].value;
	rounding = total * METRICS_PER_LEVEL / METRIC_STEPS;
	/* Each round retires something, in a slot of its own. */
	EXPECT_GE(total, ROUNDS);
	EXPECT_GT(counts.member[1].value, 0);
	EXPECT_BETWEEN(total - rounding, total + readings * rounding, sum);
}

TEST_HARNESS_MAIN
