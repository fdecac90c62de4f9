// SPDX-License-Identifier: GPL-2.0-only
/*
 * With aux_output, the hardware writes a counter's samples into the trace of its group's leader.
 *
 * The core ties the two together. It writes the record by which a decoder tells the counters apart,
 * and it ends the counter when the trace is gone.
 */
/* ABI: aux_output PERF_RECORD_AUX_OUTPUT_HW_ID */
#include "harness/lib/test.h"
#include "harness/lib/recording.h"
#include "sampling_tests/support/trace.h"

FIXTURE(output)
{
	struct trace trace;
	struct event counter;
};

FIXTURE_SETUP(output)
{
	self->counter = enabled(identified(sampling(require_test_counter(), 0)));
	self->counter.attr.aux_output = 1;
	open_trace(&self->trace, identified(require_test_tracer()), 1, RING_CONSUME);
}

FIXTURE_TEARDOWN(output)
{
}

/* The driver finds the trace only by the core's link. */
TEST_F(output, samples_go_into_the_leaders_trace)
{
	ASSERT_OPEN(&self->counter, self->trace.event.fd);
	enable_trace(&self->trace);
	STEP(3);
	EXPECT_EQ(3 * TEST_PMU_TRACED_SAMPLE_SIZE, flush_trace(&self->trace));
}

/* The test PMU's id is the number of the counter, from 0, and a pinned event has the first. */
TEST_F(output, record_ties_the_hardwares_id_to_the_event)
{
	struct event first = pinned_and_enabled(require_test_counter());
	struct record record;
	struct ring ring;

	ASSERT_OPEN(&first, NO_GROUP);
	ASSERT_OPEN(&self->counter, self->trace.event.fd);
	ASSERT_OK(ring_map(&ring, &self->counter, 1, RING_CONSUME));
	enable_trace(&self->trace);
	record = NEXT_RECORD(&ring, AUX_OUTPUT_HW_ID);
	EXPECT_EQ(1, record.aux_hw_id);
	EXPECT_EQ(ID(&self->counter), record.sample.id);
}

/* Any other sibling would go on as a group of its own. */
TEST_F(output, counter_fails_when_its_trace_is_closed)
{
	struct counts counts;

	ASSERT_OPEN(&self->counter, self->trace.event.fd);
	enable_trace(&self->trace);
	STEP(3);
	EXPECT_COUNT(3, &self->counter);
	aux_unmap(&self->trace.area);
	ring_unmap(&self->trace.ring);
	event_close(&self->trace.event);
	EXPECT_ERROR(ENODATA, event_read(&self->counter, &counts));
}

TEST_F(output, needs_a_leader_that_traces)
{
	struct event leader = identified(require_test_counter());

	ASSERT_OPEN(&leader, NO_GROUP);
	EXPECT_ACCEPTED(self->counter, self->trace.event.fd);
	EXPECT_REFUSED(EINVAL, self->counter, leader.fd);
	EXPECT_REFUSED(EINVAL, self->counter, NO_GROUP);
}

/* The sample would have to hold the trace that it is written into. */
TEST_F(output, does_not_go_with_aux_sample_size)
{
	EXPECT_ACCEPTED(self->counter, self->trace.event.fd);
	self->counter.attr.aux_sample_size = 64;
	EXPECT_REFUSED(EINVAL, self->counter, self->trace.event.fd);
}

TEST_HARNESS_MAIN
