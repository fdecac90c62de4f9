// SPDX-License-Identifier: GPL-2.0-only
/* A code that uses a bit or a counter which the CPU lacks would count something else. */
#include "harness/lib/test.h"

#include "event_code_tests/powerpc/codes.h"

TABLE_FIXTURE(power10_field, unsigned int first; unsigned int last;);
VARIANT(power10_field, radix_scope, 9, 9);
VARIANT(power10_field, src_mask, 52, 53);
VARIANT(power10_field, src_match, 54, 59);

TEST_F(power10_field, is_invalid_on_power9)
{
	int error = require_power(POWER9_UP) == POWER9 ? EINVAL : 0;

	EXPECT_ACCEPTED(raw_event(0x1c040), NO_GROUP);
	for (unsigned int bit = variant->first; bit <= variant->last; bit++)
		EXPECT_OPEN_RESULT(error, raw_event(0x1c040 | 1ULL << bit), NO_GROUP);
}

TEST(each_bit_of_each_field_is_valid)
{
	for (enum power_field field = 0; field < POWER_FIELDS; field++)
		for (unsigned int bit = 0; field != POWER_PMC && bit < power_layout(field).width;
		     bit++) {
			/* Bit 0 makes the one value that is reserved from POWER10 a valid one. */
			u64 value = 1ULL << bit | (field == POWER_SAMPLE_MODE && bit == 4);

			EXPECT_ACCEPTED(power_with(on_pmc(4), field, value), NO_GROUP);
		}
}

TEST(there_are_six_counters)
{
	for (int pmc = 7; pmc < 16; pmc++)
		EXPECT_RESERVED(raw_event(CYCLES_ON_PMC6), POWER_PMC, 6, pmc);
}

TEST(branch_history_bit_needs_ebb)
{
	struct event event = on_pmc(1);

	EXPECT_ACCEPTED(event, NO_GROUP);
	event.attr.config |= 1ULL << 62;
	EXPECT_REFUSED(EINVAL, event, NO_GROUP);
}

TEST_HARNESS_MAIN
