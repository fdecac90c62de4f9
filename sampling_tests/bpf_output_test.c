// SPDX-License-Identifier: GPL-2.0-only
/* A BPF program can write its own bytes, as a raw sample, to a PERF_COUNT_SW_BPF_OUTPUT event that is running here. */
/* ABI: PERF_COUNT_SW_BPF_OUTPUT PERF_SAMPLE_RAW */
#include "harness/lib/test.h"
#include "harness/lib/bpf_caller.h"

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

TEST_F(output, sample_has_the_events_own_fields)
{
	struct sample sample;

	ASSERT_OK(bpf_writes(&self->event, 4));
	sample = NEXT_SAMPLE(&self->ring);
	EXPECT_EQ(getpid(), sample.tid);
	EXPECT_EQ(ID(&self->event), sample.id);
	EXPECT_NO_RECORD(&self->ring);
}

/* With its 32-bit size, the data fills whole 64-bit words. */
TEST_F(output, bytes_arrive_padded)
{
	static const int sizes[][2] = { { 1, 4 }, { 4, 4 }, { 5, 12 }, { 26, 28 } };

	for_each_item(size, sizes) {
		struct sample sample;

		ASSERT_OK(bpf_writes(&self->event, (*size)[0]));
		sample = NEXT_SAMPLE(&self->ring);
		ASSERT_EQ((*size)[1], sample.raw.size);
		EXPECT_EQ(0, memcmp(BPF_PAYLOAD, sample.raw.data, (*size)[0]));
	}
}

TEST_F(output, needs_an_enabled_event)
{
	EXPECT_OK(bpf_writes(&self->event, 4));
	DISABLE(&self->event);
	EXPECT_ERROR(EOPNOTSUPP, bpf_writes(&self->event, 4));
	EXPECT_RECORDS(1, &self->ring, SAMPLE);
}

TEST_F(output, needs_that_kind_of_event)
{
	self->event.attr.config = PERF_COUNT_SW_DUMMY;
	ASSERT_RECORDING(&self->event, &self->ring, 1);
	EXPECT_ERROR(EINVAL, bpf_writes(&self->event, 4));
	EXPECT_NO_RECORD(&self->ring);
}

TEST_F(output, program_learns_of_a_loss)
{
	ASSERT_OK(event_pause_output(&self->event, 1));
	EXPECT_ERROR(ENOSPC, bpf_writes(&self->event, 4));
	ASSERT_OK(event_pause_output(&self->event, 0));
	EXPECT_OK(bpf_writes(&self->event, 4));
	EXPECT_EQ(1, NEXT_RECORD(&self->ring, LOST).lost.lost);
	ring_unmap(&self->ring);
	EXPECT_ERROR(ENOSPC, bpf_writes(&self->event, 4));
}

TEST_HARNESS_MAIN
