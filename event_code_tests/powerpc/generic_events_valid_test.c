// SPDX-License-Identifier: GPL-2.0-only
/* A generic event stands for one raw code, and so takes that code's counter, or is unsupported. */
#include "harness/lib/test.h"

#include "event_code_tests/powerpc/codes.h"

enum {
	NONE = -1,
	ANY
};

TABLE_FIXTURE(generic, u64 config; int power9; int power10; int power10_dd1;);
VARIANT(generic, cycles, PERF_COUNT_HW_CPU_CYCLES, ANY, ANY, ANY);
VARIANT(generic, instructions, PERF_COUNT_HW_INSTRUCTIONS, ANY, ANY, ANY);
VARIANT(generic, cache_references, PERF_COUNT_HW_CACHE_REFERENCES, 1, 1, 1);
VARIANT(generic, cache_misses, PERF_COUNT_HW_CACHE_MISSES, 2, 4, 3);
VARIANT(generic, branches, PERF_COUNT_HW_BRANCH_INSTRUCTIONS, 4, 2, 4);
VARIANT(generic, branch_misses, PERF_COUNT_HW_BRANCH_MISSES, 4, 3, 4);
VARIANT(generic, bus_cycles, PERF_COUNT_HW_BUS_CYCLES, NONE, NONE, NONE);
VARIANT(generic, frontend_stalls, PERF_COUNT_HW_STALLED_CYCLES_FRONTEND, 1, NONE, NONE);
VARIANT(generic, backend_stalls, PERF_COUNT_HW_STALLED_CYCLES_BACKEND, 1, NONE, NONE);
VARIANT(generic, reference_cycles, PERF_COUNT_HW_REF_CPU_CYCLES, NONE, NONE, NONE);
VARIANT(generic, unknown, PERF_COUNT_HW_MAX, NONE, NONE, NONE);

TEST_F(generic, takes_its_counter_or_is_unsupported)
{
	struct event event = hardware_event(variant->config);
	int own = require_power(POWER9_UP) == POWER9 ? variant->power9 : variant->power10;

	if (power10_dd1())
		own = variant->power10_dd1;
	EXPECT_ACCEPTED(hardware_event(PERF_COUNT_HW_CPU_CYCLES), NO_GROUP);
	EXPECT_OPEN_RESULT(own == NONE ? EOPNOTSUPP : 0, event, NO_GROUP);
	for (int pmc = 1; own != NONE && pmc <= 4; pmc++)
		EXPECT_OPEN_RESULT(pmc == own ? EINVAL : 0, event, LEAD(on_pmc(pmc)));
}

TEST_HARNESS_MAIN
