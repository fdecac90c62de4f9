// SPDX-License-Identifier: GPL-2.0-only
/* From POWER10 on, an event of unit 6 picks its L2/L3 event group through MMCR2. */
#include "harness/lib/test.h"
#include "sampling_tests/powerpc/registers.h"

TABLE_FIXTURE(code, u64 code; u64 select;);
VARIANT(code, group_0, 0x000000046080, 0x00);
VARIANT(code, group_1, 0x010000046080, 0x01);
VARIANT(code, group_30, 0x1e0000026880, 0x1e);
VARIANT(code, another_unit, 0x01000004c040, 0x00);

TEST_F(code, is_programmed)
{
	struct sample sample = sample_beside(POWER10_UP, variant->code, 0);

	EXPECT_FIELD(variant->select, &sample, BITS(MMCR2, "L2L3_SEL", 56, 60));
}

TEST_HARNESS_MAIN
