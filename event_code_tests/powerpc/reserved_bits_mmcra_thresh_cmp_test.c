// SPDX-License-Identifier: GPL-2.0-only
/*
 * A threshold with an exponent needs one of its mantissa's top two bits. On POWER9 the user sees to
 * that. On later CPUs the driver encodes the number itself, so that any is valid.
 */
#include "harness/lib/test.h"

#include "event_code_tests/support/powerpc/codes.h"

TEST(a_mantissa_is_normal)
{
	bool encoded = require_power(POWER9_UP) == POWER9;

	for (u64 value = 0; value < 8 << POWER9_MANTISSA_BITS; value++)
		EXPECT_OPEN_RESULT(encoded && !power9_threshold_is_normal(value) ? EINVAL : 0,
				   power_with(raw_event(MARKED_ON_PMC4), POWER_THRESH_CMP, value),
				   NO_GROUP);
}

TEST(an_unused_threshold_is_not_checked)
{
	EXPECT_ACCEPTED(power_with(on_pmc(1), POWER_THRESH_CMP, 1 << POWER9_MANTISSA_BITS),
			NO_GROUP);
}

TEST_HARNESS_MAIN
