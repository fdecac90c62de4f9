// SPDX-License-Identifier: GPL-2.0-only
/* From POWER10, one bit of MMCR1 picks process- or partition-scoped translations for PMC1 to 4. */
#include "harness/lib/test.h"

#include "event_code_tests/powerpc/codes.h"

TABLE_FIXTURE(radix_scope, u64 leader; u64 sibling;);
VARIANT(radix_scope, translation_events, 0x14242, 0x24242);
VARIANT(radix_scope, plain_events, 0x100fc, 0x200fc);
VARIANT(radix_scope, marked_events, MARKED_ON_PMC4, MARKED_ON_PMC1);
VARIANT(radix_scope, l2_events, L2_ON_PMC4, L2_ON_PMC2);

TEST_F(radix_scope, is_shared)
{
	require_power(POWER10_UP);
	EXPECT_SHARED(raw_event(variant->leader), raw_event(variant->sibling), POWER_RADIX_SCOPE, 0,
		      1);
}

TEST_HARNESS_MAIN
