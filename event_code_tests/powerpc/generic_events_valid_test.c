// SPDX-License-Identifier: GPL-2.0-only
/*
 * A generic event stands for one raw code, and so takes that code's counter, or is unsupported.
 *
 * After generic_events_valid_test in the kernel's selftests/powerpc/pmu/event_code_tests.
 */
#include "harness/lib/test.h"

#include "event_code_tests/support/powerpc/codes.h"

enum {
	NONE = -1, /* the driver has no code for the event */
	ANY /* its code can move to a free counter */
};

/* For each CPU, the counter that the code in the driver's table of generic events names. */
TABLE_FIXTURE(generic, u64 config; int power9; int power10; int power10_dd1;);
VARIANT(generic, cycles, .config = PERF_COUNT_HW_CPU_CYCLES, .power9 = ANY, .power10 = ANY,
	.power10_dd1 = ANY);
VARIANT(generic, instructions, .config = PERF_COUNT_HW_INSTRUCTIONS, .power9 = ANY, .power10 = ANY,
	.power10_dd1 = ANY);
VARIANT(generic, cache_references, .config = PERF_COUNT_HW_CACHE_REFERENCES, .power9 = 1,
	.power10 = 1, .power10_dd1 = 1);
VARIANT(generic, cache_misses, .config = PERF_COUNT_HW_CACHE_MISSES, .power9 = 2, .power10 = 4,
	.power10_dd1 = 3);
VARIANT(generic, branches, .config = PERF_COUNT_HW_BRANCH_INSTRUCTIONS, .power9 = 4, .power10 = 2,
	.power10_dd1 = 4);
VARIANT(generic, branch_misses, .config = PERF_COUNT_HW_BRANCH_MISSES, .power9 = 4, .power10 = 3,
	.power10_dd1 = 4);
VARIANT(generic, bus_cycles, .config = PERF_COUNT_HW_BUS_CYCLES, .power9 = NONE, .power10 = NONE,
	.power10_dd1 = NONE);
VARIANT(generic, frontend_stalls, .config = PERF_COUNT_HW_STALLED_CYCLES_FRONTEND, .power9 = 1,
	.power10 = NONE, .power10_dd1 = NONE);
VARIANT(generic, backend_stalls, .config = PERF_COUNT_HW_STALLED_CYCLES_BACKEND, .power9 = 1,
	.power10 = NONE, .power10_dd1 = NONE);
VARIANT(generic, reference_cycles, .config = PERF_COUNT_HW_REF_CPU_CYCLES, .power9 = NONE,
	.power10 = NONE, .power10_dd1 = NONE);
VARIANT(generic, unknown, .config = PERF_COUNT_HW_MAX, .power9 = NONE, .power10 = NONE,
	.power10_dd1 = NONE);

TEST_F(generic, takes_its_counter_or_is_unsupported)
{
	struct event event = hardware_event(variant->config);
	int own = require_power(POWER9_UP) == POWER9 ? variant->power9 : variant->power10;

	if (power10_dd1())
		own = variant->power10_dd1;
	EXPECT_ACCEPTED(hardware_event(PERF_COUNT_HW_CPU_CYCLES), NO_GROUP);
	EXPECT_OPEN_RESULT(own == NONE ? EOPNOTSUPP : 0, event, NO_GROUP);
	for (int pmc = 1; own != NONE && pmc <= PROGRAMMABLE_PMCS; pmc++)
		EXPECT_OPEN_RESULT(pmc == own ? EINVAL : 0, event, OPEN_LEADER(on_pmc(pmc)));
}

TEST_HARNESS_MAIN
