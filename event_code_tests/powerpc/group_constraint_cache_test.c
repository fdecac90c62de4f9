// SPDX-License-Identifier: GPL-2.0-only
/*
 * MMCR1 has one L1 qualifier, from the low two bits of cache_sel. Only units 6 to 9 ignore it.
 *
 * After group_constraint_cache_test in the kernel's selftests/powerpc/pmu/event_code_tests.
 */
#include "harness/lib/test.h"

#include "event_code_tests/support/powerpc/codes.h"

TABLE_FIXTURE(qualifier, u64 one; u64 other;);
VARIANT(qualifier, bit0, .one = 0, .other = 1);
VARIANT(qualifier, bit1, .one = 0, .other = 2);
VARIANT(qualifier, both_bits, .one = 1, .other = 2);

TEST_F(qualifier, is_shared)
{
	EXPECT_SHARED(raw_event(PM_LD_REF_L1), raw_event(PM_LD_MISS_L1), POWER_CACHE_SEL,
		      variant->one, variant->other);
}

TEST(binds_every_unit_but_l2_and_l3)
{
	for (int unit = 0; unit < 1 << power_layout(POWER_UNIT).width; unit++) {
		struct event leader = power_with(on_pmc(4), POWER_UNIT, unit);

		if (unit >= FIRST_CACHE_UNIT && unit <= LAST_CACHE_UNIT)
			EXPECT_FREE(leader, on_pmc(1), POWER_CACHE_SEL, 1, 2);
		else
			EXPECT_SHARED(leader, on_pmc(1), POWER_CACHE_SEL, 1, 2);
	}
}

TEST(power9_upper_bits_are_free)
{
	require_power(POWER9);
	EXPECT_FREE(on_pmc(1), on_pmc(2), POWER_CACHE_SEL, 1, 3 << 2 | 1);
}

TEST_HARNESS_MAIN
