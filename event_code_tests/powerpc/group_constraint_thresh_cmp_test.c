// SPDX-License-Identifier: GPL-2.0-only
/*
 * There is one threshold, so events that use it must agree on its value. POWER9 takes that as
 * MMCRA holds it. Later CPUs take a number, of which MMCRA keeps eight bits and a power of four.
 *
 * After group_constraint_thresh_cmp_test in the kernel's selftests/powerpc/pmu/event_code_tests.
 */
#include "harness/lib/test.h"

#include "event_code_tests/support/powerpc/codes.h"

#define EXPECT_DIFFERENT(one, other)                                                               \
	EXPECT_SHARED(raw_event(MARKED_ON_PMC4), raw_event(MARKED_ON_PMC1), POWER_THRESH_CMP, one, \
		      other)
#define EXPECT_SAME(one, other)                                                                  \
	EXPECT_FREE(raw_event(MARKED_ON_PMC4), raw_event(MARKED_ON_PMC1), POWER_THRESH_CMP, one, \
		    other)

#define POWER9_VALUE(exponent, mantissa) ((exponent) << POWER9_MANTISSA_BITS | (mantissa))
#define NORMAL_MANTISSA 0x60 /* it stays as it is with any exponent, on any CPU */
/* The largest number that POWER10's MMCRA can hold is 255 * 4^5. */
#define POWER10_HIGHEST (255 << 10)

/* As numbers, these differ after rounding too. */
TEST(is_shared)
{
	EXPECT_DIFFERENT(POWER9_VALUE(2, 62), POWER9_VALUE(2, 125));
}

TEST(each_bit_of_the_mantissa_counts)
{
	int bits =
		require_power(POWER9_UP) == POWER9 ? POWER9_MANTISSA_BITS : POWER10_MANTISSA_BITS;

	for (int bit = 0; bit < bits; bit++)
		EXPECT_DIFFERENT(0, 1 << bit);
}

TEST(each_exponent_counts)
{
	bool encoded = require_power(POWER9_UP) == POWER9;

	for (int exponent = 1; exponent <= (encoded ? 7 : 5); exponent++)
		EXPECT_DIFFERENT(NORMAL_MANTISSA, encoded ?
							  POWER9_VALUE(exponent, NORMAL_MANTISSA) :
							  NORMAL_MANTISSA << 2 * exponent);
}

TEST(an_event_without_a_threshold_has_no_say)
{
	EXPECT_FREE(raw_event(MARKED_ON_PMC4), on_pmc(1), POWER_THRESH_CMP, 1, 2);
}

TEST(power10_compares_rounded_values)
{
	require_power(POWER10_UP);
	/* Numbers from 256 to 1023 go in steps of 4. */
	EXPECT_SAME(1000, 1003);
	EXPECT_DIFFERENT(1003, 1004);
	EXPECT_SAME(POWER10_HIGHEST, (1 << power_layout(POWER_THRESH_CMP).width) - 1);
	EXPECT_DIFFERENT(POWER10_HIGHEST, POWER10_HIGHEST - 1);
}

TEST_HARNESS_MAIN
