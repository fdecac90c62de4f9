// SPDX-License-Identifier: GPL-2.0-only
/*
 * From POWER10 on, an event of unit 6 picks its L2/L3 event group through MMCR2.
 *
 * After mmcr2_l2l3_test in the kernel's selftests/powerpc/pmu/sampling_tests.
 */
#include "harness/lib/test.h"
#include "sampling_tests/support/powerpc/registers.h"

TABLE_FIXTURE(code, u64 code; u64 select;);
VARIANT(code, group_0, .code = L2_EVENT(4), .select = 0);
VARIANT(code, group_1, .code = L2_EVENT(4) | CODE_L2L3_SEL(1), .select = 1);
VARIANT(code, group_30, .code = L2_EVENT(2) | CODE_COMBINE(2) | CODE_L2L3_SEL(30), .select = 30);
VARIANT(code, another_unit, .code = PM_XFER_FROM_SRC(4) | CODE_L2L3_SEL(1), .select = 0);

TEST_F(code, is_programmed)
{
	struct sample sample = stay_on_cpu_and_sample_code(POWER10_UP, variant->code, 0);

	EXPECT_FIELD(variant->select, &sample, BITS(MMCR2, "L2L3_SEL", 56, 60));
}

TEST_HARNESS_MAIN
