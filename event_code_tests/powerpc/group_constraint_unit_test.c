// SPDX-License-Identifier: GPL-2.0-only
/*
 * On POWER9, the event on PMC4 sets up the bus that units 6 to 9 report on, so such an event needs
 * one of its kind there. Later CPUs have no such rule.
 */
#include "harness/lib/test.h"

#include "event_code_tests/powerpc/codes.h"

TABLE_FIXTURE(unit, u64 unit; bool cache;);
VARIANT(unit, five, 5, false);
VARIANT(unit, six, 6, true);
VARIANT(unit, seven, 7, true);
VARIANT(unit, eight, 8, true);
VARIANT(unit, nine, 9, true);
VARIANT(unit, ten, 10, false);

static int error_without_pmc4(bool cache)
{
	return cache && require_power(POWER9_UP) == POWER9 ? EINVAL : 0;
}

TEST_F(unit, alone)
{
	struct event event = power_with(raw_event(L2_ON_PMC4), POWER_UNIT, variant->unit);

	EXPECT_ACCEPTED(event, NO_GROUP);
	for (int pmc = 0; pmc < 4; pmc++)
		EXPECT_OPEN_RESULT(error_without_pmc4(variant->cache),
				   power_with(event, POWER_PMC, pmc), NO_GROUP);
}

TEST_F(unit, in_a_group)
{
	struct event sibling = power_with(raw_event(L2_ON_PMC2), POWER_UNIT, variant->unit);
	struct event leader = raw_event(L2_ON_PMC4);

	EXPECT_ACCEPTED(sibling, LEAD(leader));
	power_set(&leader, POWER_UNIT, 0);
	EXPECT_OPEN_RESULT(error_without_pmc4(variant->cache), sibling, LEAD(leader));
}

TEST_HARNESS_MAIN
