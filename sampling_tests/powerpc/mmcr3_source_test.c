// SPDX-License-Identifier: GPL-2.0-only
/* From POWER10 on, bits 45 to 59 of a code, its data source, go to its counter's part of MMCR3. */
#include "harness/lib/test.h"
#include "sampling_tests/powerpc/registers.h"

TABLE_FIXTURE(code, u64 code; u64 sources[4];);
VARIANT(code, none, 0x00000000001c040);
VARIANT(code, pmc1, 0x01340000001c040, .sources[0] = 0x009a);
VARIANT(code, pmc2, 0xfffe0000002c040, .sources[1] = 0x7fff);
VARIANT(code, pmc3, 0x80020000003c040, .sources[2] = 0x4001);
VARIANT(code, pmc4, 0x55540000004c040, .sources[3] = 0x2aaa);

TEST_F(code, is_programmed)
{
	struct sample sample = sample_beside(POWER10_UP, variant->code, 0);

	for (int pmc = 1; pmc <= 4; pmc++)
		EXPECT_FIELD(variant->sources[pmc - 1], &sample, PER_PMC(MMCR3, "SRC", 0, 15, pmc));
}

TEST_HARNESS_MAIN
