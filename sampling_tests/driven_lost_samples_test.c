// SPDX-License-Identifier: GPL-2.0-only
/*
 * Samples that the hardware dropped are reported in their place in the stream.
 *
 * The record has no id of its own, so a reader needs sample_id_all to tell whose they were. It is
 * not PERF_RECORD_LOST, which means that the ring was full.
 */
/* ABI: PERF_RECORD_LOST_SAMPLES */
#include "harness/lib/test.h"
#include "harness/lib/recording.h"
#include "harness/lib/test_pmu.h"

TEST(record_says_how_many_and_whose)
{
	struct recording recording;
	struct record record;

	stay_on_cpu();
	start_recording(&recording, identified(sampling(require_test_counter(), 0)));
	STEP(1);
	WORK(.steps = 1, .dropped = 25);
	NEXT_RECORD(&recording.ring, SAMPLE);
	record = NEXT_RECORD(&recording.ring, LOST_SAMPLES);
	EXPECT_EQ(25, record.lost.lost);
	EXPECT_IDENTITY(&recording, &record, getpid(), getpid());
	EXPECT_RECORDS(1, &recording.ring, SAMPLE);
}

TEST_HARNESS_MAIN
