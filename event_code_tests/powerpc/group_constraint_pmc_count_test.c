// SPDX-License-Identifier: GPL-2.0-only
/*
 * Four counters are programmable, so a group holds four such events, whether they name one or not.
 *
 * After group_constraint_pmc_count_test in the kernel's selftests/powerpc/pmu/event_code_tests.
 */
#include "harness/lib/test.h"

#include "event_code_tests/support/powerpc/codes.h"

TABLE_FIXTURE(four, unsigned int pmc[4]; unsigned int fifth;);
VARIANT(four, named, .pmc = { 1, 2, 3, 4 }, .fifth = 0);
VARIANT(four, unnamed, .pmc = { 0, 0, 0, 0 }, .fifth = 0);
VARIANT(four, unnamed_then_named, .pmc = { 0, 0, 0, 0 }, .fifth = 3);
VARIANT(four, mixed, .pmc = { 0, 4, 0, 1 }, .fifth = 2);

TEST_F(four, leave_no_room)
{
	int group = OPEN_LEADER(on_pmc(variant->pmc[0])), last;

	OPEN_SIBLING(on_pmc(variant->pmc[1]), group);
	OPEN_SIBLING(on_pmc(variant->pmc[2]), group);
	EXPECT_ACCEPTED(on_pmc(variant->fifth), group);
	last = OPEN_SIBLING(on_pmc(variant->pmc[3]), group);
	EXPECT_REFUSED(EINVAL, on_pmc(variant->fifth), group);
	close(last);
	EXPECT_ACCEPTED(on_pmc(variant->fifth), group);
}

TEST(a_full_group_takes_only_software_events)
{
	int group = OPEN_LEADER(on_pmc(1));

	for (int pmc = 2; pmc <= PROGRAMMABLE_PMCS; pmc++)
		OPEN_SIBLING(on_pmc(pmc), group);
	OPEN_SIBLING(raw_event(PM_RUN_INST_CMPL), group);
	OPEN_SIBLING(raw_event(PM_RUN_CYC), group);
	EXPECT_REFUSED(EINVAL, on_pmc(0), group);
	EXPECT_ACCEPTED(software_event(PERF_COUNT_SW_DUMMY), group);
}

TEST_HARNESS_MAIN
