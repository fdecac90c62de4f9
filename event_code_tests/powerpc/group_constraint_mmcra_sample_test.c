// SPDX-License-Identifier: GPL-2.0-only
/*
 * MMCRA has one field that says which instructions to sample, so marked events must agree on it.
 *
 * After group_constraint_mmcra_sample_test in the kernel's selftests/powerpc/pmu/event_code_tests.
 */
#include "harness/lib/test.h"

#include "event_code_tests/support/powerpc/codes.h"

#define STORES_ON_PMC1 (PM_THRESH_MET | TIMED_STORES)
#define LOADS SAMPLING(ELIGIBLE_LOADS, 0)
#define STORES SAMPLING(ELIGIBLE_STORES, 0)

TEST(loads_exclude_stores)
{
	int leader;

	require_power(POWER9_UP);
	leader = OPEN_LEADER(raw_event(MARKED_ON_PMC4));
	EXPECT_REFUSED(EINVAL, raw_event(STORES_ON_PMC1), leader);
	EXPECT_ACCEPTED(raw_event(MARKED_ON_PMC1), leader);
	EXPECT_ACCEPTED(raw_event(STORES_ON_PMC1), NO_GROUP);
}

TEST(an_unmarked_event_has_no_say)
{
	struct event marked = raw_event(MARKED_ON_PMC4);
	struct event unmarked = power_with(raw_event(MARKED_ON_PMC1), POWER_MARK, 0);

	EXPECT_FREE(marked, unmarked, POWER_SAMPLE_MODE, LOADS, STORES);
	EXPECT_FREE(unmarked, marked, POWER_SAMPLE_MODE, LOADS, STORES);
}

static void expect_siblings_agree(struct event leader)
{
	int group = OPEN_LEADER(leader);

	EXPECT_ACCEPTED(raw_event(STORES_ON_PMC1), group);
	OPEN_SIBLING(raw_event(MARKED_ON_PMC4), group);
	EXPECT_ACCEPTED(raw_event(MARKED_ON_PMC1), group);
	EXPECT_REFUSED(EINVAL, raw_event(STORES_ON_PMC1), group);
}

TEST(siblings_agree_under_an_unmarked_leader)
{
	expect_siblings_agree(on_pmc(2));
}

TEST(siblings_agree_under_a_software_leader)
{
	require_power(POWER9_UP);
	expect_siblings_agree(software_event(PERF_COUNT_SW_DUMMY));
}

/* Each pair differs in one bit. 4 is reserved from POWER10, so the last pair is 1 and 5. */
TABLE_FIXTURE(eligibility, u64 one; u64 other;);
VARIANT(eligibility, bit0, .one = SAMPLING(0, 0), .other = SAMPLING(1, 0));
VARIANT(eligibility, bit1, .one = SAMPLING(0, 0), .other = SAMPLING(2, 0));
VARIANT(eligibility, bit2, .one = SAMPLING(1, 0), .other = SAMPLING(5, 0));

TEST_F(eligibility, is_shared)
{
	EXPECT_SHARED(raw_event(MARKED_ON_PMC4), raw_event(MARKED_ON_PMC1), POWER_SAMPLE_MODE,
		      variant->one, variant->other);
}

TEST_HARNESS_MAIN
