// SPDX-License-Identifier: GPL-2.0-only
/* The low two bits of sample_mode go to MMCRA's random sampling mode, which a group shares too. */
#include "harness/lib/test.h"

#include "event_code_tests/powerpc/codes.h"

TABLE_FIXTURE(random_mode, u64 one; u64 other;);
VARIANT(random_mode, bit0, 0x14, 0x15);
VARIANT(random_mode, bit1, 0x14, 0x16);
VARIANT(random_mode, both_bits, 0x15, 0x16);

TEST_F(random_mode, is_shared)
{
	EXPECT_SHARED(raw_event(MARKED_ON_PMC4), raw_event(MARKED_ON_PMC1), POWER_SAMPLE_MODE,
		      variant->one, variant->other);
}

TEST_HARNESS_MAIN
