// SPDX-License-Identifier: GPL-2.0-only
/*
 * A threshold event's code says what is counted, and between which start and stop events.
 *
 * After mmcra_thresh_marked_sample_test in the kernel's selftests/powerpc/pmu/sampling_tests.
 */
#include "harness/lib/test.h"
#include "sampling_tests/support/powerpc/registers.h"

TABLE_FIXTURE(code, u64 code; u64 select; u64 start; u64 stop;);
VARIANT(code, none, .code = PM_MRK_INST_CMPL, .select = 0, .start = 0x0, .stop = 0x0);
VARIANT(code, load_latency, .code = PM_MRK_INST_CMPL | TIMED_LOADS, .select = 1, .start = 0x3,
	.stop = 0x5);
VARIANT(code, other_bits, .code = PM_THRESH_MET | CODE_THRESHOLD(6, 0xc, 0xa), .select = 6,
	.start = 0xc, .stop = 0xa);
VARIANT(code, highest, .code = PM_THRESH_MET | CODE_THRESHOLD(7, 0xe, 0xe), .select = 7,
	.start = 0xe, .stop = 0xe);

TEST_F(code, is_programmed)
{
	struct sample sample = stay_on_cpu_and_sample_code(POWER9_UP, variant->code, 0);

	EXPECT_FIELD(variant->select, &sample, BITS(MMCRA, "THRESH_SEL", 45, 47));
	EXPECT_FIELD(variant->start, &sample, BITS(MMCRA, "THRESH_START", 48, 51));
	EXPECT_FIELD(variant->stop, &sample, BITS(MMCRA, "THRESH_STOP", 52, 55));
}

TEST_HARNESS_MAIN
