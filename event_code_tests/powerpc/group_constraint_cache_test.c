// SPDX-License-Identifier: GPL-2.0-only
/* MMCR1 has one L1 qualifier, from the low two bits of cache_sel. Only units 6 to 9 ignore it. */
#include "harness/lib/test.h"

#include "event_code_tests/powerpc/codes.h"

TABLE_FIXTURE(qualifier, u64 one; u64 other;);
VARIANT(qualifier, bit0, 0, 1);
VARIANT(qualifier, bit1, 0, 2);
VARIANT(qualifier, both_bits, 1, 2);

TEST_F(qualifier, is_shared)
{
	EXPECT_SHARED(raw_event(0x100fc), raw_event(0x3e054), POWER_CACHE_SEL, variant->one,
		      variant->other);
}

TEST(binds_every_unit_but_l2_and_l3)
{
	for (int unit = 0; unit < 16; unit++) {
		struct event leader = power_with(on_pmc(4), POWER_UNIT, unit);

		if (unit >= 6 && unit <= 9)
			EXPECT_FREE(leader, on_pmc(1), POWER_CACHE_SEL, 1, 2);
		else
			EXPECT_SHARED(leader, on_pmc(1), POWER_CACHE_SEL, 1, 2);
	}
}

TEST(power9_upper_bits_are_free)
{
	require_power(POWER9);
	EXPECT_FREE(on_pmc(1), on_pmc(2), POWER_CACHE_SEL, 0x1, 0xd);
}

TEST_HARNESS_MAIN
