// SPDX-License-Identifier: GPL-2.0-only
/* The hits towards the next sample are kept while an event is not running. */
/* ABI: sample_period */
#include "harness/lib/test.h"
#include "harness/lib/recording.h"

SOURCE_FIXTURE;
SOURCE(fault, FAULT);
SOURCE(watchpoint, WATCHPOINT);

#define PERIOD 5

static void record_every_fifth(struct recording *recording, struct event event)
{
	event = sampling(event, PERF_SAMPLE_READ);
	event.attr.sample_period = PERIOD;
	start_recording(recording, event);
}

static void expect_sample_if_due(struct recording *recording, u64 hits)
{
	if (hits % PERIOD == 0)
		EXPECT_EQ(hits, NEXT_SAMPLE(&recording->ring).read.member[0].value);
	EXPECT_NO_RECORD(&recording->ring);
}

TEST_F(source, across_disable)
{
	struct recording recording;

	record_every_fifth(&recording, self->event);
	for (u64 hits = 1; hits <= 2ULL * PERIOD; hits++) {
		HIT(1);
		DISABLE(&recording.event);
		HIT(1);
		ENABLE(&recording.event);
		expect_sample_if_due(&recording, hits);
	}
}

TEST_F(source, across_switches)
{
	struct recording recording;
	struct child child;

	stay_on_cpu();
	ASSERT_OK(child_fork(&child));
	self->event.pid = child.pid;
	record_every_fifth(&recording, self->event);
	for (u64 hits = 1; hits <= 2ULL * PERIOD; hits++) {
		CHILD_HIT(&child, 1);
		expect_sample_if_due(&recording, hits);
	}
}

TEST_F(source, across_cpus)
{
	struct recording recording;
	int cpus[2];

	require_cpus(cpus, 2);
	record_every_fifth(&recording, self->event);
	for (u64 hits = 1; hits <= PERIOD; hits++) {
		ASSERT_OK(cpu_pin(cpus[hits % 2]));
		HIT(1);
		expect_sample_if_due(&recording, hits);
	}
}

TEST_F(source, across_a_reset_of_the_count)
{
	struct recording recording;

	record_every_fifth(&recording, self->event);
	HIT(3);
	ASSERT_OK(event_reset(&recording.event));
	HIT(2);
	EXPECT_EQ(2, NEXT_SAMPLE(&recording.ring).read.member[0].value);
}

TEST_HARNESS_MAIN
