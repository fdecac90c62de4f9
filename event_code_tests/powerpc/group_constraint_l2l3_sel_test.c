// SPDX-License-Identifier: GPL-2.0-only
/*
 * The L2 and L3 caches report one set of events at a time. POWER9 picks the set by pmcxsel, for
 * units 6 to 9. Later CPUs pick it by l2l3_sel, which goes to MMCR2, for unit 6.
 *
 * After group_constraint_l2l3_sel_test in the kernel's selftests/powerpc/pmu/event_code_tests.
 */
#include "harness/lib/test.h"

#include "event_code_tests/support/powerpc/codes.h"

/* Any two values that differ, and that fit both selectors. */
#define ONE_SET 0x10
#define OTHER_SET 0x12

static enum power_field selector(void)
{
	return require_power(POWER9_UP) == POWER9 ? POWER_PMCXSEL : POWER_L2L3_SEL;
}

TEST(each_bit_is_shared)
{
	for (unsigned int bit = 0; bit < power_layout(selector()).width; bit++)
		EXPECT_SHARED(raw_event(L2_EVENT(4)), raw_event(L2_EVENT(3) | CODE_COMBINE(2)),
			      selector(), 0, 1 << bit);
}

TEST(power10_leaves_pmcxsel_free)
{
	require_power(POWER10_UP);
	EXPECT_FREE(raw_event(L2_EVENT(4)), raw_event(L2_EVENT(2)), POWER_PMCXSEL, ONE_SET,
		    OTHER_SET);
}

TABLE_FIXTURE(unit, u64 unit; unsigned int bound_on;);
VARIANT(unit, five, .unit = 5, .bound_on = 0);
VARIANT(unit, six, .unit = 6, .bound_on = POWER9_UP);
VARIANT(unit, seven, .unit = 7, .bound_on = POWER9);
VARIANT(unit, eight, .unit = 8, .bound_on = POWER9);
VARIANT(unit, nine, .unit = 9, .bound_on = POWER9);
VARIANT(unit, ten, .unit = 10, .bound_on = 0);

TEST_F(unit, is_bound_if_it_is_a_cache)
{
	struct event sibling = power_with(raw_event(L2_EVENT(2)), POWER_UNIT, variant->unit);

	if (power_driver() & variant->bound_on)
		EXPECT_SHARED(raw_event(L2_EVENT(4)), sibling, selector(), ONE_SET, OTHER_SET);
	else
		EXPECT_FREE(raw_event(L2_EVENT(4)), sibling, selector(), ONE_SET, OTHER_SET);
}

TEST_HARNESS_MAIN
