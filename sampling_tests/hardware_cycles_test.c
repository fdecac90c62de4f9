// SPDX-License-Identifier: GPL-2.0-only
/*
 * A cycles event interrupts its task when a period is over, and never before. Hardware may skid
 * and the kernel may throttle, so nothing says how soon: only the case's time limit ends the wait.
 */
#include "harness/lib/hardware.h"
#include "harness/lib/test.h"

RUN_ALONE;

#define PERIOD 500000
#define SAMPLES 8

FIXTURE(cycles)
{
	struct event event;
	struct ring ring;
};

FIXTURE_SETUP(cycles)
{
	self->event =
		sampling(require_counter(CYCLES),
			 PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_PERIOD | PERF_SAMPLE_READ);
	self->event.attr.sample_period = PERIOD;
}

FIXTURE_TEARDOWN(cycles)
{
}

TEST_F(cycles, samples_find_the_loop)
{
	ASSERT_RECORDING(&self->event, &self->ring, 4);
	ENABLE(&self->event);
	for (int found = 0; found < SAMPLES;) {
		struct sample sample = await_sample(&self->ring, NULL);

		ASSERT_EQ(getpid(), sample.pid);
		found += loop_holds(sample.ip);
	}
}

TEST_F(cycles, no_sample_comes_early)
{
	ASSERT_RECORDING(&self->event, &self->ring, 4);
	ENABLE(&self->event);
	for (u64 i = 1; i <= SAMPLES; i++) {
		struct sample sample = await_sample(&self->ring, NULL);

		EXPECT_EQ(PERIOD, sample.period);
		EXPECT_GE(sample.read.member[0].value, i * PERIOD);
	}
}

TEST_F(cycles, a_frequency_moves_the_period)
{
	u64 first;

	self->event.attr.freq = 1;
	self->event.attr.sample_freq = 1000;
	REQUIRE(kernel_sysctl("perf_event_max_sample_rate") >= 1000,
		"needs kernel.perf_event_max_sample_rate=1000 or more");
	ASSERT_RECORDING(&self->event, &self->ring, 4);
	ENABLE(&self->event);
	/* The kernel starts from a period of 1. */
	first = await_sample(&self->ring, NULL).period;
	EXPECT_NE(0, first);
	while (await_sample(&self->ring, NULL).period == first)
		;
}

TEST_HARNESS_MAIN
