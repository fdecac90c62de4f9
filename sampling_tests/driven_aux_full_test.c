// SPDX-License-Identifier: GPL-2.0-only
/*
 * A trace that finds its area full is cut off there.
 *
 * The reader owns what it has not consumed. It learns of the gap from the TRUNCATED flag, and is
 * woken to make room.
 */
/* ABI: PERF_RECORD_AUX */
#include "harness/lib/test.h"
#include "sampling_tests/support/trace.h"

FIXTURE(full)
{
	struct trace trace;
	u64 room; /* one byte always stays free */
};

/* The watermark is never reached, so there is one piece, and only its end can wake the reader. */
FIXTURE_SETUP(full)
{
	struct event event = require_test_tracer();

	event.attr.aux_watermark = getpagesize();
	start_trace(&self->trace, event, 1, RING_CONSUME);
	self->room = self->trace.area.size - 1;
	RUN_CODE(.size = self->room + 100);
}

FIXTURE_TEARDOWN(full)
{
}

TEST_F(full, keeps_the_oldest_bytes_and_says_so)
{
	EXPECT_EQ(self->room, aux_head(&self->trace.area));
	EXPECT_AUX_RECORD(&self->trace, 0, self->room, PERF_AUX_FLAG_TRUNCATED);
	EXPECT_TRACE(&self->trace, 0, 0, self->room);
	EXPECT_EQ(POLLIN, POLLED(&self->trace.event));
}

TEST_F(full, goes_on_when_there_is_room_again)
{
	DISABLE(&self->trace.event);
	aux_consume(&self->trace.area, self->room);
	ENABLE(&self->trace.event);
	RUN_CODE(.first = 7, .size = 50);
	EXPECT_EQ(self->room + 50, flush_trace(&self->trace));
	EXPECT_TRACE(&self->trace, self->room, 7, 50);
}

TEST_F(full, enabling_without_room_wakes_the_reader_again)
{
	DISABLE(&self->trace.event);
	EXPECT_EQ(POLLIN, POLLED(&self->trace.event));
	ENABLE(&self->trace.event);
	RUN_CODE(.first = 7, .size = 50);
	EXPECT_EQ(POLLIN, POLLED(&self->trace.event));
	EXPECT_TRACE(&self->trace, 0, 0, self->room);
}

/* The head would pass the reader's tail. */
TEST(gap_that_does_not_fit_is_not_left)
{
	struct trace trace;

	start_trace(&trace, require_test_tracer(), 1, RING_CONSUME);
	RUN_CODE(.size = 100);
	RUN_CODE(.gap = trace.area.size, .size = 10);
	EXPECT_EQ(100, aux_head(&trace.area));
	EXPECT_AUX_RECORD(&trace, 0, 100, 0);
	EXPECT_AUX_RECORD(&trace, 100, 0, PERF_AUX_FLAG_TRUNCATED);
}

TEST_HARNESS_MAIN
