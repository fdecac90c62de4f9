// SPDX-License-Identifier: GPL-2.0-only
/*
 * A marked event turns random sampling on, and says which instructions are eligible and how.
 *
 * After mmcra_thresh_marked_sample_test in the kernel's selftests/powerpc/pmu/sampling_tests.
 */
#include "harness/lib/test.h"
#include "sampling_tests/support/powerpc/registers.h"

TABLE_FIXTURE(code, u64 code; u64 enabled; u64 eligibility; u64 mode;);
VARIANT(code, marked, .code = PM_MRK_INST_CMPL, .enabled = 1, .eligibility = 0, .mode = 0);
VARIANT(code, loads, .code = PM_MRK_INST_CMPL | TIMED_LOADS, .enabled = 1, .eligibility = 5,
	.mode = 0);
VARIANT(code, stores, .code = PM_THRESH_MET | TIMED_STORES, .enabled = 1, .eligibility = 7,
	.mode = 0);
VARIANT(code, mode_1, .code = PM_MRK_INST_CMPL | CODE_SAMPLING(0, 1), .enabled = 1,
	.eligibility = 0, .mode = 1);
VARIANT(code, mode_2, .code = PM_MRK_INST_CMPL | CODE_SAMPLING(2, 2), .enabled = 1,
	.eligibility = 2, .mode = 2);
VARIANT(code, unmarked, .code = PM_LD_MISS_L1_ALT | CODE_SAMPLING(5, 2), .enabled = 0,
	.eligibility = 0, .mode = 0);

TEST_F(code, is_programmed)
{
	struct sample sample = stay_on_cpu_and_sample_code(POWER9_UP, variant->code, 0);

	EXPECT_FIELD(variant->enabled, &sample, BITS(MMCRA, "SE", 63, 63));
	EXPECT_FIELD(variant->eligibility, &sample, BITS(MMCRA, "RAND_SAMP_ELIG", 57, 59));
	EXPECT_FIELD(variant->mode, &sample, BITS(MMCRA, "RAND_SAMP_MODE", 61, 62));
}

TEST_HARNESS_MAIN
