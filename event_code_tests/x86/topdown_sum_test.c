// SPDX-License-Identifier: GPL-2.0-only
/*
 * Every issue slot falls into one of the four classes of level 1, so their counts sum to slots.
 * The hardware rounds each class to a 255th of the whole.
 */
#include "harness/lib/test.h"

#include "event_code_tests/x86/topdown.h"
#include "harness/lib/hardware.h"

RUN_ALONE;

#define ROUNDS 10000000

TEST(level_1_sums_to_slots)
{
	const struct pmu *pmu = require_topdown();
	struct event slots = core_event(SLOTS);
	u64 total, rounding, sum = 0;
	struct counts counts;
	struct cpus allowed;

	ASSERT_OK(cpus_allowed(&allowed));
	REQUIRE(stay_on_cpu_of(pmu, &allowed), "needs a CPU of %s: widen the affinity", pmu->name);
	require_counter_of(pmu, CYCLES);

	slots.attr.pinned = 1;
	slots.attr.read_format = PERF_FORMAT_GROUP;
	REQUIRE(counter_probe(slots) != COUNTER_HELD, "needs the slots counter: " OTHER_USERS);
	ASSERT_OPEN(&slots, NO_GROUP);
	for (int i = 0; i < METRICS_PER_LEVEL; i++)
		OPENED(core_event(METRIC(i)), slots.fd);
	total = count_loop(&slots, ROUNDS);

	counts = COUNTS(&slots);
	ASSERT_EQ(1 + METRICS_PER_LEVEL, counts.nr);
	for (int i = 1; i <= METRICS_PER_LEVEL; i++)
		sum += counts.member[i].value;
	rounding = total * METRICS_PER_LEVEL / 255;
	/* Each round retires something, in a slot of its own. */
	EXPECT_GE(total, ROUNDS);
	EXPECT_GT(counts.member[1].value, 0);
	EXPECT_BETWEEN(total - rounding, total + rounding, sum);
}

TEST_HARNESS_MAIN
