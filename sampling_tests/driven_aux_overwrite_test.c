// SPDX-License-Identifier: GPL-2.0-only
/*
 * An area that is mapped read-only is written over without end, and holds the latest bytes.
 *
 * That is a flight recorder: the reader stops it to take a snapshot. It cannot move the tail, so the
 * core must neither wait for it nor wake it.
 */
/* ABI: PERF_RECORD_AUX */
#include "harness/lib/test.h"
#include "sampling_tests/support/trace.h"

FIXTURE(overwritten)
{
	struct trace trace;
	u32 total;
};

FIXTURE_SETUP(overwritten)
{
	start_trace(&self->trace, require_test_tracer(), 2, RING_OVERWRITE);
	self->total = 2 * self->trace.area.size + 100;
	RUN_CODE(.size = self->total);
	DISABLE(&self->trace.event);
	RUN_CODE(.size = 50);
}

FIXTURE_TEARDOWN(overwritten)
{
}

TEST_F(overwritten, snapshot_ends_at_the_head)
{
	u64 oldest = self->total - self->trace.area.size;

	EXPECT_EQ(self->total, aux_head(&self->trace.area));
	EXPECT_TRACE(&self->trace, oldest, oldest, self->trace.area.size);
	EXPECT_EQ(0, POLLED(&self->trace.event));
}

/* The start of such a piece may be gone, so perf_aux_output_end() gives its end as the offset. */
TEST_F(overwritten, record_is_marked)
{
	EXPECT_AUX_RECORD(&self->trace, self->total, self->total, PERF_AUX_FLAG_OVERWRITE);
}

TEST_F(overwritten, goes_on_behind_the_snapshot)
{
	ENABLE(&self->trace.event);
	RUN_CODE(.first = self->total, .size = 30);
	EXPECT_EQ(self->total + 30, flush_trace(&self->trace));
	EXPECT_TRACE(&self->trace, self->total - 30, self->total - 30, 60);
}

TEST_HARNESS_MAIN
