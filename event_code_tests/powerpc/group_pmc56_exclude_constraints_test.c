// SPDX-License-Identifier: GPL-2.0-only
/*
 * PMC5 and PMC6 use none of the shared fields or programmable counters, so no such rule binds them.
 *
 * After group_pmc56_exclude_constraints_test in the kernel's
 * selftests/powerpc/pmu/event_code_tests.
 */
#include "harness/lib/test.h"

#include "event_code_tests/support/powerpc/codes.h"

TABLE_FIXTURE(fixed, u64 code;);
VARIANT(fixed, pmc5, .code = PM_RUN_INST_CMPL);
VARIANT(fixed, pmc6, .code = PM_RUN_CYC);

/* The same selector on PMC3 shows that the rule is in force. */
static void expect_exempt(u64 code, int group)
{
	struct event programmable = power_with(raw_event(code), POWER_PMC, 3);

	EXPECT_ACCEPTED(raw_event(code), group);
	EXPECT_ACCEPTED(programmable, NO_GROUP);
	EXPECT_REFUSED(EINVAL, programmable, group);
}

TEST_F(fixed, from_the_l1_qualifier)
{
	struct event qualified = power_with(on_pmc(1), POWER_CACHE_SEL, 2);

	expect_exempt(variant->code, OPEN_LEADER(qualified));
	EXPECT_ACCEPTED(qualified, OPEN_LEADER(raw_event(variant->code)));
}

TEST_F(fixed, from_the_radix_scope)
{
	require_power(POWER10_UP);
	expect_exempt(variant->code, OPEN_LEADER(power_with(on_pmc(1), POWER_RADIX_SCOPE, 1)));
}

TEST_F(fixed, from_the_count)
{
	int group = OPEN_LEADER(on_pmc(0));

	for (int i = 1; i < PROGRAMMABLE_PMCS; i++)
		OPEN_SIBLING(on_pmc(0), group);
	expect_exempt(variant->code, group);
}

TEST_HARNESS_MAIN
