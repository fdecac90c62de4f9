// SPDX-License-Identifier: GPL-2.0-only
/* A counter counts one event, so no two members of a group may name the same one. */
#include "harness/lib/test.h"

#include "event_code_tests/powerpc/codes.h"

TABLE_FIXTURE(counter, unsigned int pmc;);
VARIANT(counter, pmc1, 1);
VARIANT(counter, pmc2, 2);
VARIANT(counter, pmc3, 3);
VARIANT(counter, pmc4, 4);

static void expect_taken(unsigned int taken, int group)
{
	EXPECT_ACCEPTED(on_pmc(taken), NO_GROUP);
	EXPECT_ACCEPTED(on_pmc(0), group);
	for (unsigned int pmc = 1; pmc <= 4; pmc++)
		EXPECT_OPEN_RESULT(pmc == taken ? EINVAL : 0, on_pmc(pmc), group);
}

TEST_F(counter, taken_by_the_leader)
{
	expect_taken(variant->pmc, LEAD(on_pmc(variant->pmc)));
}

TEST_F(counter, taken_by_a_sibling)
{
	int group = LEAD(on_pmc(0));

	JOIN(on_pmc(variant->pmc), group);
	expect_taken(variant->pmc, group);
}

/* With PMC1 to 4 in use, the second event has no other code to turn to. */
TEST(pmc5_and_pmc6)
{
	const u64 codes[] = { INSTRUCTIONS_ON_PMC5, CYCLES_ON_PMC6 };

	require_power(POWER9_UP);
	for (int i = 0; i < 2; i++) {
		int group = LEAD(raw_event(codes[i]));

		for (int pmc = 1; pmc <= 4; pmc++)
			JOIN(on_pmc(pmc), group);
		EXPECT_ACCEPTED(raw_event(codes[!i]), group);
		EXPECT_REFUSED(EINVAL, raw_event(codes[i]), group);
	}
}

TEST_HARNESS_MAIN
