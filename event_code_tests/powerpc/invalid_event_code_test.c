// SPDX-License-Identifier: GPL-2.0-only
/*
 * A code that uses a bit or a counter which the CPU lacks would count something else.
 *
 * After invalid_event_code_test in the kernel's selftests/powerpc/pmu/event_code_tests.
 */
#include "harness/lib/test.h"

#include "event_code_tests/support/powerpc/codes.h"

/* The bits of config that POWER10 added, and that no field of POWER9's covers. */
TABLE_FIXTURE(power10_field, unsigned int first; unsigned int last;);
VARIANT(power10_field, radix_scope, .first = 9, .last = 9);
VARIANT(power10_field, src_mask, .first = 52, .last = 53);
VARIANT(power10_field, src_match, .first = 54, .last = 59);

TEST_F(power10_field, is_invalid_on_power9)
{
	int error = require_power(POWER9_UP) == POWER9 ? EINVAL : 0;

	EXPECT_ACCEPTED(raw_event(PM_XFER_FROM_SRC(1)), NO_GROUP);
	for (unsigned int bit = variant->first; bit <= variant->last; bit++)
		EXPECT_OPEN_RESULT(error, raw_event(PM_XFER_FROM_SRC(1) | 1ULL << bit), NO_GROUP);
}

TEST(each_bit_of_each_field_is_valid)
{
	for (enum power_field field = 0; field < POWER_FIELDS; field++)
		for (unsigned int bit = 0; field != POWER_PMC && bit < power_layout(field).width;
		     bit++) {
			/* SAMPLING(4, 0) is reserved from POWER10, so its bit goes with mode 1. */
			u64 value = 1ULL << bit | (field == POWER_SAMPLE_MODE && bit == 4);

			EXPECT_ACCEPTED(power_with(on_pmc(4), field, value), NO_GROUP);
		}
}

TEST(there_are_six_counters)
{
	for (int pmc = ALL_PMCS + 1; pmc < 1 << power_layout(POWER_PMC).width; pmc++)
		EXPECT_RESERVED(raw_event(PM_RUN_CYC), POWER_PMC, ALL_PMCS, pmc);
}

/* That bit hands the branch buffer to a task that takes its own event-based branches (EBB). */
TEST(branch_history_bit_needs_ebb)
{
	struct event event = on_pmc(1);

	EXPECT_ACCEPTED(event, NO_GROUP);
	event.attr.config |= CODE_BRANCH_HISTORY;
	EXPECT_REFUSED(EINVAL, event, NO_GROUP);
}

TEST_HARNESS_MAIN
