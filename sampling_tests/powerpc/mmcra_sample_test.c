// SPDX-License-Identifier: GPL-2.0-only
/* A marked event turns random sampling on, and says which instructions are eligible and how. */
#include "harness/lib/test.h"
#include "sampling_tests/powerpc/registers.h"

TABLE_FIXTURE(code, u64 code; u64 enabled; u64 eligibility; u64 mode;);
VARIANT(code, marked, 0x000401e0, 1, 0, 0);
VARIANT(code, loads, 0x35340401e0, 1, 5, 0);
VARIANT(code, stores, 0x353c0101ec, 1, 7, 0);
VARIANT(code, mode_1, 0x010401e0, 1, 0, 1);
VARIANT(code, mode_2, 0x0a0401e0, 1, 2, 2);
VARIANT(code, unmarked, 0x160400f0, 0, 0, 0);

TEST_F(code, is_programmed)
{
	struct sample sample = sample_beside(POWER9_UP, variant->code, 0);

	EXPECT_FIELD(variant->enabled, &sample, BITS(MMCRA, "SE", 63, 63));
	EXPECT_FIELD(variant->eligibility, &sample, BITS(MMCRA, "RAND_SAMP_ELIG", 57, 59));
	EXPECT_FIELD(variant->mode, &sample, BITS(MMCRA, "RAND_SAMP_MODE", 61, 62));
}

TEST_HARNESS_MAIN
