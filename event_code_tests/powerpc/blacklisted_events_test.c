// SPDX-License-Identifier: GPL-2.0-only
/*
 * An event that one POWER9 revision miscounts is refused there, and only there.
 *
 * After blacklisted_events_test in the kernel's selftests/powerpc/pmu/event_code_tests.
 */
#include "harness/lib/test.h"

#include "event_code_tests/support/powerpc/codes.h"

TABLE_FIXTURE(list, const u64 *codes;);
VARIANT(list, dd21, .codes = blacklist_dd21);
VARIANT(list, dd22, .codes = blacklist_dd22);

TEST_F(list, binds_only_its_revision)
{
	int refused = 0;

	require_power(POWER9_UP);
	for (const u64 *code = variant->codes; *code; code++) {
		/* The control differs in its selector alone. */
		EXPECT_ACCEPTED(power_with(raw_event(*code), POWER_PMCXSEL, PLAIN_SELECTOR),
				NO_GROUP);
		EXPECT_OPEN_RESULT(blacklisted(*code) ? EINVAL : 0, raw_event(*code), NO_GROUP);
		refused += blacklisted(*code);
	}
	log_line("PVR %#x must refuse %d of these", power_pvr(), refused);
}

TEST_HARNESS_MAIN
