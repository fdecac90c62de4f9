// SPDX-License-Identifier: GPL-2.0-only
/*
 * From POWER10 on, bits 45 to 59 of a code, its data source, go to its counter's part of MMCR3.
 *
 * After mmcr3_src_test in the kernel's selftests/powerpc/pmu/sampling_tests.
 */
#include "harness/lib/test.h"
#include "sampling_tests/support/powerpc/registers.h"

/* The first source makes PM_DATA_FROM_L3. The others have all bits, the outer two, and every second. */
TABLE_FIXTURE(code, u64 code; u64 sources[4];);
VARIANT(code, none, .code = PM_XFER_FROM_SRC(1));
VARIANT(code, pmc1, .code = PM_XFER_FROM_SRC(1) | CODE_SOURCE(0x009a), .sources[0] = 0x009a);
VARIANT(code, pmc2, .code = PM_XFER_FROM_SRC(2) | CODE_SOURCE(0x7fff), .sources[1] = 0x7fff);
VARIANT(code, pmc3, .code = PM_XFER_FROM_SRC(3) | CODE_SOURCE(0x4001), .sources[2] = 0x4001);
VARIANT(code, pmc4, .code = PM_XFER_FROM_SRC(4) | CODE_SOURCE(0x2aaa), .sources[3] = 0x2aaa);

TEST_F(code, is_programmed)
{
	struct sample sample = stay_on_cpu_and_sample_code(POWER10_UP, variant->code, 0);

	for (int pmc = 1; pmc <= PROGRAMMABLE_PMCS; pmc++)
		EXPECT_FIELD(variant->sources[pmc - 1], &sample, PER_PMC(MMCR3, "SRC", 0, 15, pmc));
}

TEST_HARNESS_MAIN
