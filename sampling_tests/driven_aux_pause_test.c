// SPDX-License-Identifier: GPL-2.0-only
/*
 * The overflow of a sibling can pause its leader's trace, or resume it.
 *
 * That confines a trace to the code between two events, which an ioctl would be far too slow for.
 * The pieces of trace have 1, 2, 4 and 8 bytes, so that their sum shows which were kept.
 */
/* ABI: aux_action aux_start_paused aux_pause aux_resume */
#include "harness/lib/test.h"
#include "harness/lib/timing.h"
#include "sampling_tests/support/trace.h"

static struct event require_tracer_with(u32 aux_action)
{
	struct event event = require_test_tracer();

	/* Later releases of 6.12 have it too. */
	if (!MUST(test_pmu_ioctl(TEST_PMU_IOC_CAN_PAUSE, NULL)))
		require_kernel(6, 13, "aux_action");
	event.newer.aux_action = aux_action;
	return event;
}

static struct event switch_at(u64 period, u32 aux_action)
{
	struct event event = enabled(require_test_counter());

	event.attr.sample_period = period;
	event.newer.aux_action = aux_action;
	return event;
}

static void add_switch(const struct trace *trace, u64 period, u32 aux_action)
{
	struct event event = switch_at(period, aux_action);

	ASSERT_OPEN(&event, trace->event.fd);
}

TEST(overflows_pause_and_resume)
{
	struct trace trace;

	open_trace(&trace, require_tracer_with(0), 1, RING_CONSUME);
	add_switch(&trace, 2, ABI_AUX_PAUSE);
	add_switch(&trace, 3, ABI_AUX_RESUME);
	enable_trace(&trace);
	for (int step = 0; step < 4; step++) {
		RUN_CODE(.size = 1 << step);
		STEP(1);
	}
	EXPECT_EQ(1 + 2 + 8, flush_trace(&trace));
}

/* The driver starts afresh at each context switch, so the core must remember the pause. */
TEST(starts_paused_and_stays_so_until_resumed)
{
	struct trace trace;

	open_trace(&trace, require_tracer_with(ABI_AUX_START_PAUSED), 1, RING_CONSUME);
	add_switch(&trace, 1, ABI_AUX_RESUME);
	enable_trace(&trace);
	RUN_CODE(.size = 1);
	leave_cpu();
	RUN_CODE(.size = 2);
	STEP(1);
	RUN_CODE(.size = 4);
	leave_cpu();
	RUN_CODE(.size = 8);
	EXPECT_EQ(4 + 8, flush_trace(&trace));
}

TEST(one_event_cannot_do_both)
{
	struct event tracer = require_tracer_with(0);

	ASSERT_OPEN(&tracer, NO_GROUP);
	EXPECT_ACCEPTED(switch_at(1, ABI_AUX_PAUSE), tracer.fd);
	EXPECT_ACCEPTED(switch_at(1, ABI_AUX_RESUME), tracer.fd);
	EXPECT_REFUSED(EINVAL, switch_at(1, ABI_AUX_PAUSE | ABI_AUX_RESUME), tracer.fd);
}

TEST_HARNESS_MAIN
