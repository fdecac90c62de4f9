// SPDX-License-Identifier: GPL-2.0-only
/* An event with period N writes one sample for every N hits, and counts them all. */
/* ABI: sample_period PERF_RECORD_SAMPLE PERF_SAMPLE_READ */
#include "harness/lib/test.h"

ALL_SOURCES;

/* Without PERF_SAMPLE_PERIOD: with it, these sources sample every hit. */
static void record_every(u64 period, struct event *event, struct ring *ring)
{
	*event = sampling(*event, PERF_SAMPLE_READ);
	event->attr.sample_period = period;
	ASSERT_RECORDING(event, ring, 2);
	ENABLE(event);
}

TEST_F(source, every_hit)
{
	struct ring ring;

	record_every(1, &self->event, &ring);
	HIT(50);
	EXPECT_RECORDS(50, &ring, SAMPLE);
}

TEST_F(source, every_seventh_hit)
{
	struct ring ring;

	record_every(7, &self->event, &ring);
	HIT(27);
	EXPECT_COUNT(27, &self->event);
	for (int hit = 7; hit <= 21; hit += 7)
		EXPECT_EQ(hit, NEXT_SAMPLE(&ring).read.member[0].value);
	EXPECT_NO_RECORD(&ring);
	HIT(1);
	EXPECT_RECORDS(1, &ring, SAMPLE);
}

TEST_F(source, no_sample_without_a_period)
{
	struct ring ring;

	record_every(0, &self->event, &ring);
	HIT(50);
	EXPECT_COUNT(50, &self->event);
	EXPECT_NO_RECORD(&ring);
}

TEST_F(source, no_sample_while_disabled)
{
	struct ring ring;

	record_every(1, &self->event, &ring);
	HIT(3);
	DISABLE(&self->event);
	HIT(50);
	EXPECT_RECORDS(3, &ring, SAMPLE);
}

TEST_HARNESS_MAIN
