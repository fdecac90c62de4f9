// SPDX-License-Identifier: GPL-2.0-only
/* A full ring drops samples, counts them, and says how many as soon as it has room again. */
/* ABI: PERF_RECORD_LOST PERF_FORMAT_LOST */
#include "harness/lib/test.h"

ALL_SOURCES;

#define SAMPLE_SIZE 256 /* see overflow() */
#define DROPPED 25

/* Fills the ring and drops some samples. Returns how many it holds: one byte always stays free. */
static unsigned int overflow(enum workload workload, struct event *event, struct ring *ring)
{
	unsigned int fitting;

	/* Large samples fill even a 64K page quickly. */
	*event = sampling(*event, PERF_SAMPLE_STACK_USER);
	event->attr.sample_stack_user = SAMPLE_SIZE - 3 * sizeof(u64);
	event->attr.read_format = PERF_FORMAT_LOST;
	ASSERT_RECORDING(event, ring, 1);
	ENABLE(event);
	fitting = (ring->size - 1) / SAMPLE_SIZE;
	ASSERT_OK(workload_run(workload, fitting + DROPPED));
	return fitting;
}

TEST_F(source, read_tells_the_loss)
{
	struct ring ring;
	unsigned int fitting = overflow(variant->workload, &self->event, &ring);

	EXPECT_COUNT(fitting + DROPPED, &self->event);
	EXPECT_EQ(DROPPED, COUNTS(&self->event).member[0].lost);
	EXPECT_RECORDS(fitting, &ring, SAMPLE);
}

TEST_F(source, lost_record_comes_once_before_the_next_sample)
{
	struct record lost;
	struct ring ring;
	unsigned int fitting = overflow(variant->workload, &self->event, &ring);

	EXPECT_RECORDS(fitting, &ring, SAMPLE);
	HIT(3);
	lost = NEXT_RECORD(&ring, LOST);
	EXPECT_EQ(DROPPED, lost.lost.lost);
	EXPECT_EQ(ID(&self->event), lost.lost.id);
	EXPECT_RECORDS(3, &ring, SAMPLE);
}

TEST_HARNESS_MAIN
