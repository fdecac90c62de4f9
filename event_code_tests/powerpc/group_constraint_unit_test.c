// SPDX-License-Identifier: GPL-2.0-only
/*
 * On POWER9, the event on PMC4 sets up the bus that units 6 to 9 report on, so such an event needs
 * one of its kind there. Later CPUs have no such rule.
 *
 * After group_constraint_unit_test in the kernel's selftests/powerpc/pmu/event_code_tests.
 */
#include "harness/lib/test.h"

#include "event_code_tests/support/powerpc/codes.h"

TABLE_FIXTURE(unit, u64 unit; bool cache;);
VARIANT(unit, five, .unit = 5, .cache = false);
VARIANT(unit, six, .unit = 6, .cache = true);
VARIANT(unit, seven, .unit = 7, .cache = true);
VARIANT(unit, eight, .unit = 8, .cache = true);
VARIANT(unit, nine, .unit = 9, .cache = true);
VARIANT(unit, ten, .unit = 10, .cache = false);

static int error_without_pmc4(bool cache)
{
	return cache && require_power(POWER9_UP) == POWER9 ? EINVAL : 0;
}

TEST_F(unit, alone)
{
	struct event event = power_with(raw_event(L2_EVENT(4)), POWER_UNIT, variant->unit);

	EXPECT_ACCEPTED(event, NO_GROUP);
	for (int pmc = 0; pmc < 4; pmc++)
		EXPECT_OPEN_RESULT(error_without_pmc4(variant->cache),
				   power_with(event, POWER_PMC, pmc), NO_GROUP);
}

TEST_F(unit, in_a_group)
{
	struct event sibling = power_with(raw_event(L2_EVENT(2)), POWER_UNIT, variant->unit);
	struct event leader = raw_event(L2_EVENT(4));

	EXPECT_ACCEPTED(sibling, OPEN_LEADER(leader));
	power_set(&leader, POWER_UNIT, 0);
	EXPECT_OPEN_RESULT(error_without_pmc4(variant->cache), sibling, OPEN_LEADER(leader));
}

TEST_HARNESS_MAIN
