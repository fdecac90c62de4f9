// SPDX-License-Identifier: GPL-2.0-only
/*
 * MMCRA holds a threshold as mantissa * 4^exponent. A POWER9 code carries both as they are. From
 * POWER10 on, config1 holds the plain number, which the kernel rounds down and caps.
 *
 * After mmcra_thresh_cmp_test in the kernel's selftests/powerpc/pmu/sampling_tests.
 */
#include "harness/lib/test.h"
#include "sampling_tests/support/powerpc/registers.h"

#define LOAD_LATENCY (PM_MRK_INST_CMPL | TIMED_LOADS)

/* Three bits of exponent, above seven of mantissa. */
TABLE_FIXTURE(in_code, u64 compare; u64 exponent; u64 mantissa;);
VARIANT(in_code, zero, .compare = 0x000, .exponent = 0, .mantissa = 0x00);
VARIANT(in_code, one, .compare = 0x001, .exponent = 0, .mantissa = 0x01);
VARIANT(in_code, middle, .compare = 0x13e, .exponent = 2, .mantissa = 0x3e);
VARIANT(in_code, highest, .compare = 0x3ff, .exponent = 7, .mantissa = 0x7f);

TEST_F(in_code, is_copied)
{
	struct sample sample = stay_on_cpu_and_sample_code(
		POWER9, LOAD_LATENCY | CODE_THRESH_CMP(variant->compare), 0);

	EXPECT_FIELD(variant->exponent, &sample, BITS(MMCRA, "THRESH_CMP_EXP", 9, 11));
	EXPECT_FIELD(variant->mantissa, &sample, BITS(MMCRA, "THRESH_CMP_MANT", 12, 18));
}

/* The field has 18 bits. The mantissa has eight, and the exponent goes up to 5. */
TABLE_FIXTURE(in_config1, u64 threshold; u64 exponent; u64 mantissa;);
VARIANT(in_config1, zero, .threshold = 0, .exponent = 0, .mantissa = 0);
VARIANT(in_config1, largest_plain, .threshold = 255, .exponent = 0, .mantissa = 255);
VARIANT(in_config1, smallest_scaled, .threshold = 256, .exponent = 1, .mantissa = 64);
VARIANT(in_config1, rounded_down, .threshold = 64 * 4 * 4 * 4 + 15, .exponent = 3, .mantissa = 64);
VARIANT(in_config1, highest, .threshold = 255 << 10, .exponent = 5, .mantissa = 255);
VARIANT(in_config1, above_highest, .threshold = (1 << 18) - 1, .exponent = 5, .mantissa = 255);

TEST_F(in_config1, is_encoded)
{
	struct sample sample =
		stay_on_cpu_and_sample_code(POWER10_UP, LOAD_LATENCY, variant->threshold);

	EXPECT_FIELD(variant->exponent, &sample, BITS(MMCRA, "THRESH_CMP_EXP", 8, 10));
	EXPECT_FIELD(variant->mantissa, &sample, BITS(MMCRA, "THRESH_CMP_MANT", 11, 18));
}

TEST_HARNESS_MAIN
