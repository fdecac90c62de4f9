// SPDX-License-Identifier: GPL-2.0-only
/* Four counters are programmable, so a group holds four such events, whether they name one or not. */
#include "harness/lib/test.h"

#include "event_code_tests/powerpc/codes.h"

TABLE_FIXTURE(four, unsigned int pmc[4]; unsigned int fifth;);
VARIANT(four, named, { 1, 2, 3, 4 }, 0);
VARIANT(four, unnamed, { 0, 0, 0, 0 }, 0);
VARIANT(four, unnamed_then_named, { 0, 0, 0, 0 }, 3);
VARIANT(four, mixed, { 0, 4, 0, 1 }, 2);

TEST_F(four, leave_no_room)
{
	int group = LEAD(on_pmc(variant->pmc[0])), last;

	JOIN(on_pmc(variant->pmc[1]), group);
	JOIN(on_pmc(variant->pmc[2]), group);
	EXPECT_ACCEPTED(on_pmc(variant->fifth), group);
	last = JOIN(on_pmc(variant->pmc[3]), group);
	EXPECT_REFUSED(EINVAL, on_pmc(variant->fifth), group);
	close(last);
	EXPECT_ACCEPTED(on_pmc(variant->fifth), group);
}

TEST(a_full_group_takes_only_software_events)
{
	int group = LEAD(on_pmc(1));

	for (int pmc = 2; pmc <= 4; pmc++)
		JOIN(on_pmc(pmc), group);
	JOIN(raw_event(INSTRUCTIONS_ON_PMC5), group);
	JOIN(raw_event(CYCLES_ON_PMC6), group);
	EXPECT_REFUSED(EINVAL, on_pmc(0), group);
	EXPECT_ACCEPTED(software_event(PERF_COUNT_SW_DUMMY), group);
}

TEST_HARNESS_MAIN
