// SPDX-License-Identifier: GPL-2.0-only
/* PMC5 and PMC6 use none of the shared fields or programmable counters, so no such rule binds them. */
#include "harness/lib/test.h"

#include "event_code_tests/powerpc/codes.h"

TABLE_FIXTURE(fixed, u64 code;);
VARIANT(fixed, pmc5, INSTRUCTIONS_ON_PMC5);
VARIANT(fixed, pmc6, CYCLES_ON_PMC6);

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

	expect_exempt(variant->code, LEAD(qualified));
	EXPECT_ACCEPTED(qualified, LEAD(raw_event(variant->code)));
}

TEST_F(fixed, from_the_radix_scope)
{
	require_power(POWER10_UP);
	expect_exempt(variant->code, LEAD(power_with(on_pmc(1), POWER_RADIX_SCOPE, 1)));
}

TEST_F(fixed, from_the_count)
{
	int group = LEAD(on_pmc(0));

	for (int i = 1; i < 4; i++)
		JOIN(on_pmc(0), group);
	expect_exempt(variant->code, group);
}

TEST_HARNESS_MAIN
