// SPDX-License-Identifier: GPL-2.0-only
/*
 * The L2 and L3 caches report one set of events at a time. POWER9 picks the set by pmcxsel, for
 * units 6 to 9. Later CPUs pick it by l2l3_sel, which goes to MMCR2, for unit 6.
 */
#include "harness/lib/test.h"

#include "event_code_tests/powerpc/codes.h"

static enum power_field selector(void)
{
	return require_power(POWER9_UP) == POWER9 ? POWER_PMCXSEL : POWER_L2L3_SEL;
}

TEST(each_bit_is_shared)
{
	for (unsigned int bit = 0; bit < power_layout(selector()).width; bit++)
		EXPECT_SHARED(raw_event(L2_ON_PMC4), raw_event(0x36880), selector(), 0, 1 << bit);
}

TEST(power10_leaves_pmcxsel_free)
{
	require_power(POWER10_UP);
	EXPECT_FREE(raw_event(L2_ON_PMC4), raw_event(L2_ON_PMC2), POWER_PMCXSEL, 0x80, 0x82);
}

TABLE_FIXTURE(unit, u64 unit; unsigned int bound_on;);
VARIANT(unit, five, 5, 0);
VARIANT(unit, six, 6, POWER9_UP);
VARIANT(unit, seven, 7, POWER9);
VARIANT(unit, eight, 8, POWER9);
VARIANT(unit, nine, 9, POWER9);
VARIANT(unit, ten, 10, 0);

TEST_F(unit, is_bound_if_it_is_a_cache)
{
	struct event sibling = power_with(raw_event(L2_ON_PMC2), POWER_UNIT, variant->unit);

	if (power_driver() & variant->bound_on)
		EXPECT_SHARED(raw_event(L2_ON_PMC4), sibling, selector(), 0x10, 0x12);
	else
		EXPECT_FREE(raw_event(L2_ON_PMC4), sibling, selector(), 0x10, 0x12);
}

TEST_HARNESS_MAIN
