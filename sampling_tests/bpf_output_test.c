// SPDX-License-Identifier: GPL-2.0-only
/*
 * A BPF program can write its own bytes, as a raw sample, to a PERF_COUNT_SW_BPF_OUTPUT event that
 * is running here.
 *
 * bpf_perf_event_output() is how BPF programs stream data to user space. Its errors are those of
 * __bpf_perf_event_output() in kernel/trace/bpf_trace.c; no manual lists them.
 */
/* ABI: PERF_COUNT_SW_BPF_OUTPUT PERF_SAMPLE_RAW */
#include "harness/lib/test.h"
#include "harness/lib/bpf_caller.h"

#define BYTES 4 /* any amount will do */

FIXTURE(output)
{
	struct event event;
	struct ring ring;
};

FIXTURE_SETUP(output)
{
	self->event = enabled(sampling(software_event(PERF_COUNT_SW_BPF_OUTPUT),
				       PERF_SAMPLE_RAW | PERF_SAMPLE_TID | PERF_SAMPLE_ID));
	ASSERT_RECORDING(&self->event, &self->ring, 1);
}

FIXTURE_TEARDOWN(output)
{
}

/*
 * The program runs on another event's overflow, but it is the output event whose sample it writes.
 */
TEST_F(output, sample_has_the_events_own_fields)
{
	struct sample sample;

	ASSERT_OK(bpf_writes(&self->event, BYTES));
	sample = NEXT_SAMPLE(&self->ring);
	EXPECT_EQ(getpid(), sample.tid);
	EXPECT_EQ(ID(&self->event), sample.id);
	EXPECT_NO_RECORD(&self->ring);
}

/* Records stay 64-bit aligned, so with its 32-bit size the data is padded to whole words. */
TEST_F(output, bytes_arrive_padded)
{
	static const struct {
		int written, padded;
	} sizes[] = {
		{ .written = 1, .padded = 4 },
		{ .written = 4, .padded = 4 },
		{ .written = 5, .padded = 12 },
		{ .written = 26, .padded = 28 },
	};

	for_each_item(size, sizes) {
		struct sample sample;

		ASSERT_OK(bpf_writes(&self->event, size->written));
		sample = NEXT_SAMPLE(&self->ring);
		ASSERT_EQ(size->padded, sample.raw.size);
		EXPECT_EQ(0, memcmp(BPF_PAYLOAD, sample.raw.data, size->written));
	}
}

/*
 * A ring takes no lock against other CPUs, so only an event that is on this CPU may be written to.
 */
TEST_F(output, needs_an_enabled_event)
{
	EXPECT_OK(bpf_writes(&self->event, BYTES));
	DISABLE(&self->event);
	EXPECT_ERROR(EOPNOTSUPP, bpf_writes(&self->event, BYTES));
	EXPECT_RECORDS(1, &self->ring, SAMPLE);
}

/* Else a program could mix its own bytes into the samples of any event that it is handed. */
TEST_F(output, needs_that_kind_of_event)
{
	self->event.attr.config = PERF_COUNT_SW_DUMMY;
	ASSERT_RECORDING(&self->event, &self->ring, 1);
	EXPECT_ERROR(EINVAL, bpf_writes(&self->event, BYTES));
	EXPECT_NO_RECORD(&self->ring);
}

/* Both ends must know: the program from ENOSPC, and the reader from a LOST record. */
TEST_F(output, program_learns_of_a_loss)
{
	ASSERT_OK(event_pause_output(&self->event, 1));
	EXPECT_ERROR(ENOSPC, bpf_writes(&self->event, BYTES));
	ASSERT_OK(event_pause_output(&self->event, 0));
	EXPECT_OK(bpf_writes(&self->event, BYTES));
	EXPECT_EQ(1, NEXT_RECORD(&self->ring, LOST).lost.lost);
	ring_unmap(&self->ring);
	EXPECT_ERROR(ENOSPC, bpf_writes(&self->event, BYTES));
}

TEST_HARNESS_MAIN
