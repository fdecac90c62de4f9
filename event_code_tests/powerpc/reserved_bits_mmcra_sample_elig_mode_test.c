// SPDX-License-Identifier: GPL-2.0-only
/* Some values of the sampling field mean nothing to the hardware, and must not reach MMCRA. */
#include "harness/lib/test.h"

#include "event_code_tests/powerpc/codes.h"

TABLE_FIXTURE(eligibility, u64 base; unsigned int reserved_on[3];);
VARIANT(eligibility, e0, 0x00, {});
VARIANT(eligibility, e1, 0x04, { [1] = POWER9_UP });
VARIANT(eligibility, e2, 0x08, { [1] = POWER9_UP });
VARIANT(eligibility, e3, 0x0c, { [0] = POWER9, [1] = POWER9_UP });
VARIANT(eligibility, e4, 0x10, { [0] = POWER10_UP });
VARIANT(eligibility, e5, 0x14, {});
VARIANT(eligibility, e6, 0x18, { [1] = POWER9_UP, [2] = POWER9_UP });
VARIANT(eligibility, e7, 0x1c, { [1] = POWER9_UP, [2] = POWER9_UP });

TEST_F(eligibility, has_only_its_own_modes)
{
	enum power_cpu cpu = require_power(POWER9_UP);

	for (int marked = 0; marked < 2; marked++) {
		struct event event = power_with(raw_event(0x401e0), POWER_MARK, marked);

		for (int mode = 0; mode < 3; mode++)
			EXPECT_OPEN_RESULT(
				variant->reserved_on[mode] & cpu ? EINVAL : 0,
				power_with(event, POWER_SAMPLE_MODE, variant->base | mode),
				NO_GROUP);
		/* The fourth mode is always reserved. */
		EXPECT_RESERVED(event, POWER_SAMPLE_MODE, 0, variant->base | 3);
	}
}

TEST_HARNESS_MAIN
