// SPDX-License-Identifier: GPL-2.0-only
/*
 * sysfs describes each PMU well enough to open its events. A tool has no other source: see
 * Documentation/ABI/testing/sysfs-bus-event_source-devices and its siblings.
 */
#include "harness/lib/test.h"

/* Programs use these numbers without looking them up. */
TEST(fixed_types_have_their_abi_numbers)
{
	const struct pmu *tracepoint = machine_pmu("tracepoint");
	const struct pmu *breakpoint = machine_pmu("breakpoint");
	const struct pmu *software = machine_pmu("software");

	ASSERT_NE(NULL, software);
	EXPECT_EQ(PERF_TYPE_SOFTWARE, software->type);
	if (tracepoint)
		EXPECT_EQ(PERF_TYPE_TRACEPOINT, tracepoint->type);
	if (breakpoint)
		EXPECT_EQ(PERF_TYPE_BREAKPOINT, breakpoint->type);
}

/* attr.type alone tells the kernel which PMU is meant. */
TEST(types_are_distinct)
{
	for_each_pmu(a, machine_pmus()) {
		for_each_pmu(b, machine_pmus())
			EXPECT_THAT(a == b || a->type != b->type || a->type == PMU_TYPE_UNKNOWN,
				    "%s and %s both have type %u", a->name, b->name, a->type);
	}
}

/* The library passes over a PMU that it cannot read, so that other cases go on. This reports it. */
TEST(each_pmu_has_a_type_and_a_list_of_cpus_that_parse)
{
	for_each_pmu(pmu, machine_pmus())
		EXPECT_THAT(!pmu->error, "cannot read the %s PMU from sysfs: %s", pmu->name,
			    errno_name(pmu->error));
}

TEST_HARNESS_MAIN
