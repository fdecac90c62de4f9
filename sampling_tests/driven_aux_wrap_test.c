// SPDX-License-Identifier: GPL-2.0-only
/*
 * The space that a reader has consumed is written again, so a trace can be longer than its area.
 *
 * linux/perf_event.h: aux_head and aux_tail work as those of the data ring. They only grow.
 */
#include "harness/lib/test.h"
#include "sampling_tests/support/trace.h"

/* With several pages, the PMU and the mapping must also agree on their order. */
TEST(trace_goes_round_the_area)
{
	struct trace trace;
	u64 position = 0;
	u32 piece;

	start_trace(&trace, require_test_tracer(), 4, RING_CONSUME);
	piece = trace.area.size * 3 / 4 + 1;
	for (int round = 0; round < 5; round++) {
		RUN_CODE(.first = position, .size = piece);
		DISABLE(&trace.event);
		ASSERT_EQ(position + piece, aux_head(&trace.area));
		EXPECT_TRACE(&trace, position, position, piece);
		position += piece;
		aux_consume(&trace.area, position);
		/* The core looks at the tail only when a piece begins. */
		ENABLE(&trace.event);
	}
}

TEST_HARNESS_MAIN
