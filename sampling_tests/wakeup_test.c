// SPDX-License-Identifier: GPL-2.0-only
/* poll() reports a ring after wakeup_events samples or wakeup_watermark bytes, and not before. */
/* ABI: watermark wakeup_events wakeup_watermark */
#include "harness/lib/test.h"

ALL_SOURCES;

#define SAMPLE_SIZE 16

static void record(struct event *event, struct ring *ring)
{
	*event = sampling(*event, PERF_SAMPLE_IP);
	ASSERT_RECORDING(event, ring, 1);
	ENABLE(event);
}

TEST_F(source, after_each_n_samples)
{
	struct ring ring;

	self->event.attr.wakeup_events = 5;
	record(&self->event, &ring);
	for (int round = 0; round < 3; round++) {
		HIT(4);
		EXPECT_EQ(0, POLLED(&self->event));
		HIT(1);
		EXPECT_EQ(POLLIN, POLLED(&self->event));
	}
}

TEST_F(source, past_the_watermark)
{
	struct ring ring;

	self->event.attr.watermark = 1;
	self->event.attr.wakeup_watermark = 10 * SAMPLE_SIZE;
	record(&self->event, &ring);
	HIT(10);
	EXPECT_EQ(0, POLLED(&self->event));
	HIT(1);
	EXPECT_EQ(POLLIN, POLLED(&self->event));
}

TEST_F(source, past_half_the_ring_by_default)
{
	struct ring ring;

	record(&self->event, &ring);
	HIT(ring.size / 2 / SAMPLE_SIZE);
	EXPECT_EQ(0, POLLED(&self->event));
	HIT(1);
	EXPECT_EQ(POLLIN, POLLED(&self->event));
}

TEST_F(source, wakes_a_sleeper)
{
	struct child child;
	struct ring ring;

	ASSERT_OK(child_fork(&child));
	self->event.pid = child.pid;
	self->event.attr.wakeup_events = 3;
	record(&self->event, &ring);
	CHILD_HIT(&child, 1);
	ASSERT_EQ(1, COUNT(&self->event));
	ASSERT_OK(child_run_when_asleep(&child, variant->workload, 2));
	EXPECT_EQ(POLLIN, AWAITED(&self->event));
	ASSERT_OK(child_await(&child));
	EXPECT_RECORDS(3, &ring, SAMPLE);
}

TEST_HARNESS_MAIN
