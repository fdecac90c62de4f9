// SPDX-License-Identifier: GPL-2.0-only
/* An event follows its task to each CPU of its PMU. On a hybrid CPU's other cores, it rests. */
#include "harness/lib/hardware.h"
#include "harness/lib/test.h"

RUN_ALONE;

#define ROUNDS 100000
#define KINDS_MAX 8

TEST(each_cpu_is_counted_by_its_own_pmu)
{
	const struct pmus *pmus = require_core_pmus();
	const struct pmu *kinds[KINDS_MAX];
	struct event events[KINDS_MAX];
	struct cpus allowed;
	int cpus[2], nr = 0;

	require_cpus(cpus, 2);
	ASSERT_OK(cpus_allowed(&allowed));
	for_each_pmu(pmu, pmus) {
		if (pmu->core && move_to_pmu(pmu, &allowed)) {
			ASSERT_LT(nr, KINDS_MAX);
			kinds[nr] = pmu;
			events[nr] = require_counter_of(pmu, CYCLES);
			ASSERT_OPEN(&events[nr], NO_GROUP);
			ENABLE(&events[nr++]);
		}
	}
	REQUIRE(nr, "needs a CPU that a core PMU serves: widen the affinity");

	for_each_cpu(cpu, &allowed) {
		ASSERT_OK(cpu_pin(cpu));
		for (int i = 0; i < nr; i++) {
			bool serves = kinds[i] == pmus_core(pmus, cpu);
			u64 before = COUNT(&events[i]), gain;

			loop_run(ROUNDS);
			gain = COUNT(&events[i]) - before;
			EXPECT_THAT(serves ? gain >= counter_floor(CYCLES, ROUNDS) : !gain,
				    "%s counted %llu cycles on CPU %d, which is %s", kinds[i]->name,
				    gain, cpu, serves ? "its own" : "another PMU's");
		}
	}
}

TEST_HARNESS_MAIN
