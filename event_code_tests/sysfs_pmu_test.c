// SPDX-License-Identifier: GPL-2.0-only
/* sysfs describes each PMU well enough to open its events. */
#include "harness/lib/test.h"

TEST(fixed_types_have_their_abi_numbers)
{
	const struct pmu *tracepoint = pmus_find(machine_pmus(), "tracepoint");
	const struct pmu *breakpoint = pmus_find(machine_pmus(), "breakpoint");
	const struct pmu *software = pmus_find(machine_pmus(), "software");

	ASSERT_NE(NULL, software);
	EXPECT_EQ(PERF_TYPE_SOFTWARE, software->type);
	if (tracepoint)
		EXPECT_EQ(PERF_TYPE_TRACEPOINT, tracepoint->type);
	if (breakpoint)
		EXPECT_EQ(PERF_TYPE_BREAKPOINT, breakpoint->type);
}

TEST(types_are_distinct)
{
	for_each_pmu(a, machine_pmus()) {
		for_each_pmu(b, machine_pmus())
			EXPECT_THAT(a == b || a->type != b->type, "%s and %s both have type %u",
				    a->name, b->name, a->type);
	}
}

TEST_HARNESS_MAIN
