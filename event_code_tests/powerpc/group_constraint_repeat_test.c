// SPDX-License-Identifier: GPL-2.0-only
/*
 * A counter counts one event, so no two members of a group may name the same one.
 *
 * After group_constraint_repeat_test in the kernel's selftests/powerpc/pmu/event_code_tests.
 */
#include "harness/lib/test.h"

#include "event_code_tests/support/powerpc/codes.h"

TABLE_FIXTURE(counter, unsigned int pmc;);
VARIANT(counter, pmc1, .pmc = 1);
VARIANT(counter, pmc2, .pmc = 2);
VARIANT(counter, pmc3, .pmc = 3);
VARIANT(counter, pmc4, .pmc = 4);

static void expect_taken(unsigned int taken, int group)
{
	EXPECT_ACCEPTED(on_pmc(taken), NO_GROUP);
	EXPECT_ACCEPTED(on_pmc(0), group);
	for (unsigned int pmc = 1; pmc <= PROGRAMMABLE_PMCS; pmc++)
		EXPECT_OPEN_RESULT(pmc == taken ? EINVAL : 0, on_pmc(pmc), group);
}

TEST_F(counter, taken_by_the_leader)
{
	expect_taken(variant->pmc, OPEN_LEADER(on_pmc(variant->pmc)));
}

TEST_F(counter, taken_by_a_sibling)
{
	int group = OPEN_LEADER(on_pmc(0));

	OPEN_SIBLING(on_pmc(variant->pmc), group);
	expect_taken(variant->pmc, group);
}

/* With PMC1 to 4 in use, the second event has no other code to turn to. */
TEST(pmc5_and_pmc6)
{
	const u64 codes[] = { PM_RUN_INST_CMPL, PM_RUN_CYC };

	require_power(POWER9_UP);
	for (int i = 0; i < 2; i++) {
		int group = OPEN_LEADER(raw_event(codes[i]));

		for (int pmc = 1; pmc <= PROGRAMMABLE_PMCS; pmc++)
			OPEN_SIBLING(on_pmc(pmc), group);
		EXPECT_ACCEPTED(raw_event(codes[!i]), group);
		EXPECT_REFUSED(EINVAL, raw_event(codes[i]), group);
	}
}

TEST_HARNESS_MAIN
