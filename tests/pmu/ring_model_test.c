// SPDX-License-Identifier: GPL-2.0-only
/* The ring reader, over 64 bytes that the test writes itself. Its twin is sampling_tests/ring_test. */
#include "harness/lib/test.h"

FIXTURE(ring)
{
	struct ring ring;
	struct perf_event_mmap_page *page;
	struct record record;
};

FIXTURE_SETUP(ring)
{
	self->page = shared_memory(8192);
	self->page->data_offset = 4096;
	self->page->data_size = 64;
}

FIXTURE_TEARDOWN(ring)
{
	ring_unmap(&self->ring);
}

#define ATTACH(mode, backward)                                                                     \
	ASSERT_OK(ring_attach(&self->ring,                                                         \
			      &(struct perf_event_attr){ .write_backward = backward }, self->page, \
			      mode))

/* Writes a LOST record of 24 bytes, whose header claims @size. */
static void put(struct ring *ring, u64 number, u16 size)
{
	struct {
		struct perf_event_header header;
		u64 id, lost;
	} record = { { PERF_RECORD_LOST, 0, size }, number, ~number };
	u64 *head = &ring->page->data_head, start = ring->attr.write_backward ? *head - 24 : *head;

	for (size_t i = 0; i < sizeof(record); i++)
		((u8 *)ring->data)[(start + i) % 64] = ((u8 *)&record)[i];
	*head = ring->attr.write_backward ? start : start + 24;
}

static void expect_number(u64 number, struct ring *ring)
{
	struct record record = NEXT_RECORD(ring, LOST);

	EXPECT_EQ(number, record.lost.id);
	EXPECT_EQ(~number, record.lost.lost);
}

TEST_F(ring, wraps_at_every_offset_and_at_64_bits)
{
	self->page->data_head = self->page->data_tail = -64ULL;
	ATTACH(RING_CONSUME, 0);
	for (u64 number = 0; number < 16; number++) {
		put(&self->ring, number, 24);
		expect_number(number, &self->ring);
		EXPECT_EQ(self->page->data_head, self->page->data_tail);
		EXPECT_NO_RECORD(&self->ring);
	}
}

TEST_F(ring, bad_sizes_are_errors)
{
	static const u16 sizes[] = { 0, 4, 32, 65528 };

	ATTACH(RING_CONSUME, 0);
	for_each_item(size, sizes) {
		self->page->data_head = 0;
		put(&self->ring, 1, *size);
		EXPECT_ERROR(EBADMSG, ring_next(&self->ring, &self->record));
	}
}

TEST_F(ring, overwritten_records_are_not_returned)
{
	ATTACH(RING_OVERWRITE, 0);
	put(&self->ring, 1, 24);
	expect_number(1, &self->ring);
	EXPECT_EQ(0, self->page->data_tail);
	for (int i = 0; i < 3; i++)
		put(&self->ring, 2, 24);
	EXPECT_ERROR(EOVERFLOW, ring_next(&self->ring, &self->record));
}

TEST_F(ring, backward_leaves_out_the_cut_record)
{
	ATTACH(RING_OVERWRITE, 1);
	for (u64 number = 1; number <= 5; number++)
		put(&self->ring, number, 24);
	ring_snapshot(&self->ring);
	expect_number(5, &self->ring);
	expect_number(4, &self->ring);
	EXPECT_NO_RECORD(&self->ring);
}

TEST_F(ring, backward_notices_a_writer_that_was_not_paused)
{
	ATTACH(RING_OVERWRITE, 1);
	put(&self->ring, 1, 24);
	ring_snapshot(&self->ring);
	put(&self->ring, 2, 24);
	put(&self->ring, 3, 24);
	EXPECT_ERROR(EOVERFLOW, ring_next(&self->ring, &self->record));
}

TEST_HARNESS_MAIN
