// SPDX-License-Identifier: GPL-2.0-only
/*
 * PMC5 and PMC6 are not programmable: each takes its one event, with no other field set.
 *
 * After group_constraint_pmc56_test in the kernel's selftests/powerpc/pmu/event_code_tests.
 */
#include "harness/lib/test.h"

#include "event_code_tests/support/powerpc/codes.h"

TABLE_FIXTURE(fixed, u64 code;);
VARIANT(fixed, pmc5, .code = PM_RUN_INST_CMPL);
VARIANT(fixed, pmc6, .code = PM_RUN_CYC);

static void expect_only_programmable(struct event event)
{
	EXPECT_ACCEPTED(power_with(event, POWER_PMC, 4), NO_GROUP);
	EXPECT_REFUSED(EINVAL, event, NO_GROUP);
}

TEST_F(fixed, takes_no_other_selector)
{
	struct event event = raw_event(variant->code);
	u64 own = power_get(&event, POWER_PMCXSEL);

	EXPECT_ACCEPTED(event, NO_GROUP);
	for (u64 selector = 0; selector <= UINT8_MAX; selector++)
		if (selector != own)
			EXPECT_REFUSED(EINVAL, power_with(event, POWER_PMCXSEL, selector),
				       NO_GROUP);
}

TEST_F(fixed, takes_no_other_field)
{
	for (enum power_field field = 0; field < POWER_FIELDS; field++) {
		struct power_layout at = power_layout(field);

		if (at.width && !at.word && field != POWER_PMC && field != POWER_PMCXSEL)
			expect_only_programmable(power_with(raw_event(variant->code), field, 1));
	}
}

TEST_F(fixed, takes_no_sampling_set_up)
{
	require_power(POWER9_UP);
	expect_only_programmable(raw_event(TIMED_LOADS | variant->code));
}

TEST_HARNESS_MAIN
