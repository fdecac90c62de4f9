// SPDX-License-Identifier: GPL-2.0-only
/*
 * A driver reports how long its interrupts take, so that the kernel can lower
 * kernel.perf_event_max_sample_rate. driven_slow_interrupt_test has the rule by which it does that.
 */
#include "harness/lib/core_kinds.h"
#include "harness/lib/sampler.h"
#include "harness/lib/test.h"

RUN_ALONE;
ALL_CORE_KINDS;

/* One per cent of a second for so many interrupts leaves 10 ns for each, and no handler is so fast. */
#define RATE 1000000
#define PERIOD 0x8000
#define INTERRUPTS 256 /* the kernel averages over 128 */

static void run_loop(void)
{
	loop_run(4 * PERIOD);
	getppid(); /* QEMU's Arm PMU notices an overflow only at the next exception */
}

static bool is_anywhere(u64 ip)
{
	return true;
}

static void expect_lower_rate(const struct pmu *core, enum mechanism mechanism)
{
	/* With a callchain, PEBS has an interrupt for each record. */
	struct event event = require_sampling_by(core, mechanism, PERIOD, PERF_SAMPLE_CALLCHAIN);
	struct sampler sampler;

	require_own_machine();
	/* While it has a counter, the core PMU's handler runs for IBS's interrupts too, and reports its time. */
	try_kernel_sysctl("nmi_watchdog", 0);
	sampler_open(&sampler, event, NO_GROUP);
	set_max_sample_rate(RATE);
	set_kernel_sysctl("perf_cpu_time_max_percent", 1);
	for (int i = 0; i < INTERRUPTS && kernel_sysctl("perf_event_max_sample_rate") == RATE; i++)
		sampler_await(&sampler, run_loop, is_anywhere);
	EXPECT_BETWEEN(1, RATE - 1, kernel_sysctl("perf_event_max_sample_rate"));
}

TEST_F(core, plain_event)
{
	expect_lower_rate(self->pmu, PLAIN);
}

TEST_F(core, pebs_event)
{
	expect_lower_rate(self->pmu, PEBS);
}

TEST_F(core, ibs_op_event)
{
	expect_lower_rate(self->pmu, IBS_OP);
}

TEST_F(core, ibs_fetch_event)
{
	expect_lower_rate(self->pmu, IBS_FETCH);
}

TEST_HARNESS_MAIN
