// SPDX-License-Identifier: GPL-2.0-only
/*
 * From POWER10, one bit of MMCR1 picks process- or partition-scoped translations for PMC1 to 4.
 *
 * After group_constraint_radix_scope_qual_test in the kernel's
 * selftests/powerpc/pmu/event_code_tests.
 */
#include "harness/lib/test.h"

#include "event_code_tests/support/powerpc/codes.h"

TABLE_FIXTURE(radix_scope, u64 leader; u64 sibling;);
VARIANT(radix_scope, translation_events, .leader = RADIX_PTE_EVENT(1),
	.sibling = RADIX_PTE_EVENT(2));
VARIANT(radix_scope, plain_events, .leader = PM_LD_REF_L1, .sibling = CODE_PMC(2) | PLAIN_SELECTOR);
VARIANT(radix_scope, marked_events, .leader = MARKED_ON_PMC4, .sibling = MARKED_ON_PMC1);
VARIANT(radix_scope, l2_events, .leader = L2_EVENT(4), .sibling = L2_EVENT(2));

TEST_F(radix_scope, is_shared)
{
	require_power(POWER10_UP);
	EXPECT_SHARED(raw_event(variant->leader), raw_event(variant->sibling), POWER_RADIX_SCOPE, 0,
		      1);
}

TEST_HARNESS_MAIN
