// SPDX-License-Identifier: GPL-2.0-only
/*
 * There is one threshold, so events that use it must agree on its value. POWER9 takes that as
 * MMCRA holds it. Later CPUs take a number, of which MMCRA keeps eight bits and a power of four.
 */
#include "harness/lib/test.h"

#include "event_code_tests/powerpc/codes.h"

#define EXPECT_DIFFERENT(one, other)                                                               \
	EXPECT_SHARED(raw_event(MARKED_ON_PMC4), raw_event(MARKED_ON_PMC1), POWER_THRESH_CMP, one, \
		      other)
#define EXPECT_SAME(one, other)                                                                  \
	EXPECT_FREE(raw_event(MARKED_ON_PMC4), raw_event(MARKED_ON_PMC1), POWER_THRESH_CMP, one, \
		    other)

TEST(is_shared)
{
	EXPECT_DIFFERENT(0x13e, 0x17d);
}

TEST(each_bit_of_the_mantissa_counts)
{
	int bits = require_power(POWER9_UP) == POWER9 ? 7 : 8;

	for (int bit = 0; bit < bits; bit++)
		EXPECT_DIFFERENT(0, 1 << bit);
}

TEST(each_exponent_counts)
{
	bool encoded = require_power(POWER9_UP) == POWER9;

	for (int exponent = 1; exponent <= (encoded ? 7 : 5); exponent++)
		EXPECT_DIFFERENT(0x60, encoded ? exponent << 7 | 0x60 : 0x60 << 2 * exponent);
}

TEST(an_event_without_a_threshold_has_no_say)
{
	EXPECT_FREE(raw_event(MARKED_ON_PMC4), on_pmc(1), POWER_THRESH_CMP, 1, 2);
}

TEST(power10_compares_rounded_values)
{
	require_power(POWER10_UP);
	EXPECT_SAME(1000, 1003);
	EXPECT_DIFFERENT(1003, 1004);
	EXPECT_SAME(255 << 10, (1 << 18) - 1);
	EXPECT_DIFFERENT(255 << 10, (255 << 10) - 1);
}

TEST_HARNESS_MAIN
