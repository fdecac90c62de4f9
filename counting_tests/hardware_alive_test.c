// SPDX-License-Identifier: GPL-2.0-only
/*
 * An event that sysfs lists, and that is on the PMU while a loop runs, counts something. Some
 * hypervisors offer a PMU that does not. This one case fails there, and the others skip.
 */
#include "harness/lib/hardware.h"
#include "harness/lib/test.h"

RUN_ALONE;

TEST(every_core_pmu_counts)
{
	const struct pmus *pmus = require_core_pmus();
	struct cpus allowed;
	int tried = 0;

	ASSERT_OK(cpus_allowed(&allowed));
	for_each_pmu(pmu, pmus) {
		if (!pmu->core || !move_to_pmu(pmu, &allowed))
			continue;
		for (enum counter counter = 0; counter < NR_COUNTERS; counter++) {
			enum counter_state state;
			struct event event;
			int err = counter_event(pmu, counter, &event);

			if (err == -ENOENT)
				continue;
			ASSERT_OK(err);
			state = counter_probe(event);
			tried += state != COUNTER_HELD;
			EXPECT_THAT(state != COUNTER_DEAD,
				    "the %s counter of %s is dead: it opens and runs, but reads 0",
				    counter_name(counter), pmu->name);
		}
	}
	REQUIRE(tried,
		"needs a core PMU that lists cycles or instructions, and has a free counter");
}

TEST_HARNESS_MAIN
