// SPDX-License-Identifier: GPL-2.0-only
/*
 * MMCRA holds a threshold as mantissa * 4^exponent. A POWER9 code carries both as they are. From
 * POWER10 on, config1 holds the plain number, which the kernel rounds down and caps.
 */
#include "harness/lib/test.h"
#include "sampling_tests/powerpc/registers.h"

#define LOAD_LATENCY 0x35340401e0

TABLE_FIXTURE(in_code, u64 compare; u64 exponent; u64 mantissa;);
VARIANT(in_code, zero, 0x000, 0, 0x00);
VARIANT(in_code, one, 0x001, 0, 0x01);
VARIANT(in_code, middle, 0x13e, 2, 0x3e);
VARIANT(in_code, highest, 0x3ff, 7, 0x7f);

TEST_F(in_code, is_copied)
{
	struct sample sample = sample_beside(POWER9, LOAD_LATENCY | variant->compare << 40, 0);

	EXPECT_FIELD(variant->exponent, &sample, BITS(MMCRA, "THRESH_CMP_EXP", 9, 11));
	EXPECT_FIELD(variant->mantissa, &sample, BITS(MMCRA, "THRESH_CMP_MANT", 12, 18));
}

TABLE_FIXTURE(in_config1, u64 threshold; u64 exponent; u64 mantissa;);
VARIANT(in_config1, zero, 0, 0, 0);
VARIANT(in_config1, largest_plain, 255, 0, 255);
VARIANT(in_config1, smallest_scaled, 256, 1, 64);
VARIANT(in_config1, rounded_down, 4111, 3, 64);
VARIANT(in_config1, highest, 261120, 5, 255);
VARIANT(in_config1, above_highest, 262143, 5, 255);

TEST_F(in_config1, is_encoded)
{
	struct sample sample = sample_beside(POWER10_UP, LOAD_LATENCY, variant->threshold);

	EXPECT_FIELD(variant->exponent, &sample, BITS(MMCRA, "THRESH_CMP_EXP", 8, 10));
	EXPECT_FIELD(variant->mantissa, &sample, BITS(MMCRA, "THRESH_CMP_MANT", 11, 18));
}

TEST_HARNESS_MAIN
