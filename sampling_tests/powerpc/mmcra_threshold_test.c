// SPDX-License-Identifier: GPL-2.0-only
/* A threshold event's code says what is counted, and between which start and stop events. */
#include "harness/lib/test.h"
#include "sampling_tests/powerpc/registers.h"

TABLE_FIXTURE(code, u64 code; u64 select; u64 start; u64 stop;);
VARIANT(code, none, 0x00000401e0, 0, 0x0, 0x0);
VARIANT(code, load_latency, 0x35340401e0, 1, 0x3, 0x5);
VARIANT(code, other_bits, 0xcac00101ec, 6, 0xc, 0xa);
VARIANT(code, highest, 0xeee00101ec, 7, 0xe, 0xe);

TEST_F(code, is_programmed)
{
	struct sample sample = sample_beside(POWER9_UP, variant->code, 0);

	EXPECT_FIELD(variant->select, &sample, BITS(MMCRA, "THRESH_SEL", 45, 47));
	EXPECT_FIELD(variant->start, &sample, BITS(MMCRA, "THRESH_START", 48, 51));
	EXPECT_FIELD(variant->stop, &sample, BITS(MMCRA, "THRESH_STOP", 52, 55));
}

TEST_HARNESS_MAIN
