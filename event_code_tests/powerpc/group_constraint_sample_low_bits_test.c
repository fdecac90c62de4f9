// SPDX-License-Identifier: GPL-2.0-only
/*
 * The low two bits of sample_mode go to MMCRA's random sampling mode, which a group shares too.
 *
 * After group_constraint_mmcra_sample_test in the kernel's selftests/powerpc/pmu/event_code_tests.
 */
#include "harness/lib/test.h"

#include "event_code_tests/support/powerpc/codes.h"

TABLE_FIXTURE(random_mode, u64 one; u64 other;);
VARIANT(random_mode, bit0, .one = SAMPLING(ELIGIBLE_LOADS, 0),
	.other = SAMPLING(ELIGIBLE_LOADS, 1));
VARIANT(random_mode, bit1, .one = SAMPLING(ELIGIBLE_LOADS, 0),
	.other = SAMPLING(ELIGIBLE_LOADS, 2));
VARIANT(random_mode, both_bits, .one = SAMPLING(ELIGIBLE_LOADS, 1),
	.other = SAMPLING(ELIGIBLE_LOADS, 2));

TEST_F(random_mode, is_shared)
{
	EXPECT_SHARED(raw_event(MARKED_ON_PMC4), raw_event(MARKED_ON_PMC1), POWER_SAMPLE_MODE,
		      variant->one, variant->other);
}

TEST_HARNESS_MAIN
