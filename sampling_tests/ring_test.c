// SPDX-License-Identifier: GPL-2.0-only
/* Records wrap around the ring's end whole. A read-only ring is written over instead of filling. */
/* ABI: write_backward */
#include "harness/lib/test.h"

#define SAMPLE_SIZE 24 /* does not divide a page, so some records straddle the end */

/* Each sample carries the count, which numbers it. */
static struct event record_numbered(struct ring *ring, enum ring_mode mode, bool backward)
{
	struct event event =
		sampling(require_workload(WORKLOAD_FAULT), PERF_SAMPLE_READ | PERF_SAMPLE_ADDR);

	event.attr.write_backward = backward;
	ASSERT_OPEN(&event, NO_GROUP);
	ASSERT_OK(ring_map(ring, &event, 1, mode));
	ENABLE(&event);
	return event;
}

static void expect_number(u64 number, struct ring *ring)
{
	struct sample sample = NEXT_SAMPLE(ring);

	ASSERT_EQ(number, sample.read.member[0].value);
	ASSERT_EQ(workload_address(WORKLOAD_FAULT), sample.addr);
}

TEST(reader_that_keeps_up_loses_nothing)
{
	struct ring ring;
	u64 hits = 0;

	record_numbered(&ring, RING_CONSUME, false);
	while (hits * SAMPLE_SIZE < 3 * ring.size) {
		ASSERT_OK(workload_run(WORKLOAD_FAULT, 1));
		expect_number(++hits, &ring);
	}
	EXPECT_EQ(hits * SAMPLE_SIZE, ring_head(&ring));
}

TEST(read_only_ring_never_fills)
{
	struct record record;
	struct ring ring;

	record_numbered(&ring, RING_OVERWRITE, false);
	ASSERT_OK(workload_run(WORKLOAD_FAULT, ring.size / 8));
	EXPECT_EQ(ring.size / 8 * SAMPLE_SIZE, ring_head(&ring));
	EXPECT_ERROR(EOVERFLOW, ring_next(&ring, &record));
}

TEST(backward_ring_starts_at_the_newest)
{
	struct ring ring;
	struct event event = record_numbered(&ring, RING_OVERWRITE, true);

	ASSERT_OK(workload_run(WORKLOAD_FAULT, 5));
	DISABLE(&event);
	ASSERT_OK(workload_run(WORKLOAD_FAULT, 1));
	EXPECT_EQ(5 * SAMPLE_SIZE, -ring_head(&ring));
	ring_snapshot(&ring);
	for (u64 number = 5; number; number--)
		expect_number(number, &ring);
	EXPECT_NO_RECORD(&ring);
}

TEST(backward_ring_keeps_the_newest)
{
	struct ring ring;
	struct event event = record_numbered(&ring, RING_OVERWRITE, true);
	u64 hits = ring.size / 8;

	ASSERT_OK(workload_run(WORKLOAD_FAULT, hits));
	DISABLE(&event);
	ASSERT_OK(workload_run(WORKLOAD_FAULT, 1));
	ring_snapshot(&ring);
	for (u64 age = 0; age < ring.size / SAMPLE_SIZE; age++)
		expect_number(hits - age, &ring);
	EXPECT_NO_RECORD(&ring);
}

TEST_HARNESS_MAIN
