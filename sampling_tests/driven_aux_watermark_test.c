// SPDX-License-Identifier: GPL-2.0-only
/*
 * poll() reports a trace each time that it has grown by aux_watermark bytes, and not before.
 *
 * A trace fills its area within milliseconds, so the reader must be woken in time. The core tells
 * the driver where to interrupt, and decides there whether to wake.
 */
/* ABI: aux_watermark */
#include "harness/lib/test.h"
#include "sampling_tests/support/trace.h"

static void expect_wakeup_after(const struct trace *trace, u32 bytes)
{
	RUN_CODE(.size = bytes - 1);
	flush_trace(trace);
	EXPECT_EQ(0, POLLED(&trace->event));
	RUN_CODE(.size = 1);
	EXPECT_EQ(POLLIN, POLLED(&trace->event));
}

static void start_with_watermark(struct trace *trace, u32 watermark)
{
	struct event event = require_test_tracer();

	event.attr.aux_watermark = watermark;
	start_trace(trace, event, 2, RING_CONSUME);
}

TEST(at_each_multiple)
{
	struct trace trace;

	start_with_watermark(&trace, 300);
	for (int round = 0; round < 3; round++)
		expect_wakeup_after(&trace, 300);
}

/* That leaves the other half for what comes while the reader wakes up. */
TEST(at_half_the_area_by_default)
{
	struct trace trace;

	start_with_watermark(&trace, 0);
	expect_wakeup_after(&trace, trace.area.size / 2);
}

/* Padding takes room like any trace. The next wake-up is still at a multiple. */
TEST(padding_counts)
{
	struct trace trace;

	start_with_watermark(&trace, 300);
	RUN_CODE(.gap = 300 + 50);
	EXPECT_EQ(POLLIN, POLLED(&trace.event));
	expect_wakeup_after(&trace, 300 - 50);
}

TEST_HARNESS_MAIN
