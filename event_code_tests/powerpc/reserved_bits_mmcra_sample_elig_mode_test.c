// SPDX-License-Identifier: GPL-2.0-only
/*
 * Some values of the sampling field mean nothing to the hardware, and must not reach MMCRA.
 *
 * After reserved_bits_mmcra_sample_elig_mode_test in the kernel's
 * selftests/powerpc/pmu/event_code_tests.
 */
#include "harness/lib/test.h"

#include "event_code_tests/support/powerpc/codes.h"

/* For each of the modes 0 to 2, the CPUs on which it does not go with that eligibility. */
TABLE_FIXTURE(eligibility, u64 eligible; unsigned int reserved_on[3];);
VARIANT(eligibility, e0, .eligible = 0);
VARIANT(eligibility, e1, .eligible = 1, .reserved_on = { [1] = POWER9_UP });
VARIANT(eligibility, e2, .eligible = 2, .reserved_on = { [1] = POWER9_UP });
VARIANT(eligibility, e3, .eligible = 3, .reserved_on = { [0] = POWER9, [1] = POWER9_UP });
VARIANT(eligibility, e4, .eligible = 4, .reserved_on = { [0] = POWER10_UP });
VARIANT(eligibility, e5, .eligible = 5);
VARIANT(eligibility, e6, .eligible = 6, .reserved_on = { [1] = POWER9_UP, [2] = POWER9_UP });
VARIANT(eligibility, e7, .eligible = 7, .reserved_on = { [1] = POWER9_UP, [2] = POWER9_UP });

TEST_F(eligibility, has_only_its_own_modes)
{
	enum power_cpu cpu = require_power(POWER9_UP);

	for (int marked = 0; marked < 2; marked++) {
		struct event event = power_with(raw_event(PM_MRK_INST_CMPL), POWER_MARK, marked);

		for (int mode = 0; mode < 3; mode++)
			EXPECT_OPEN_RESULT(variant->reserved_on[mode] & cpu ? EINVAL : 0,
					   power_with(event, POWER_SAMPLE_MODE,
						      SAMPLING(variant->eligible, mode)),
					   NO_GROUP);
		/* The fourth mode is always reserved. */
		EXPECT_RESERVED(event, POWER_SAMPLE_MODE, 0, SAMPLING(variant->eligible, 3));
	}
}

TEST_HARNESS_MAIN
