// SPDX-License-Identifier: GPL-2.0-only
/*
 * A sample holds the driver's branches, with just the parts that branch_sample_type asks for.
 *
 * Nothing in the record says which parts are there, so one too many or too few shifts all that
 * follows. The weight is such a field.
 */
/*
 * ABI: PERF_SAMPLE_BRANCH_STACK PERF_SAMPLE_BRANCH_HW_INDEX PERF_SAMPLE_BRANCH_COUNTERS
 * PERF_SAMPLE_BRANCH_USER PERF_SAMPLE_BRANCH_KERNEL PERF_SAMPLE_BRANCH_HV
 */
#include "harness/lib/test.h"
#include "harness/lib/recording.h"
#include "harness/lib/test_pmu.h"

#define USER PERF_SAMPLE_BRANCH_USER
#define KERNEL PERF_SAMPLE_BRANCH_KERNEL
#define HV PERF_SAMPLE_BRANCH_HV
#define WEIGHT 77

/* One branch in each mode, from the address that is the mode's bit. The sample has the last first. */
static struct sample sample_branches(struct event event, u64 branch_sample_type)
{
	static struct recording recording;
	struct sample sample;

	require_access(ACCESS_KERNEL);
	event = sampling(event, PERF_SAMPLE_BRANCH_STACK | PERF_SAMPLE_WEIGHT);
	event.attr.config = TEST_PMU_RECORDS_BRANCHES;
	event.attr.branch_sample_type = PERF_SAMPLE_BRANCH_ANY | branch_sample_type;
	start_recording(&recording, event);
	WORK(.steps = 1, .weight = WEIGHT, .nr_branches = 3,
	     .branches = { { .from = USER, .to = 10, .mode = USER, .counters = 100 },
			   { .from = KERNEL, .to = 20, .mode = KERNEL, .counters = 200 },
			   { .from = HV, .to = 30, .mode = HV, .counters = 300 } });
	DISABLE(&recording.event);
	STEP(1);
	sample = NEXT_SAMPLE(&recording.ring);
	EXPECT_EQ(WEIGHT, sample.weight.full);
	EXPECT_EQ(ring_head(&recording.ring), recording.ring.position);
	return sample;
}

/* The driver's index is the place of the newest branch, from 0. */
TEST(hardware_index_comes_before_the_branches)
{
	struct sample sample = sample_branches(require_test_counter(),
					       USER | KERNEL | PERF_SAMPLE_BRANCH_HW_INDEX);

	ASSERT_EQ(2, sample.branches.nr);
	EXPECT_EQ(2, sample.branches.hw_idx);
	EXPECT_EQ(20, sample.branches.entries[0].to);
	EXPECT_EQ(10, sample.branches.entries[1].to);
}

TEST(counters_come_behind_the_branches)
{
	struct sample sample =
		sample_branches(require_test_counter(), USER | HV | ABI_SAMPLE_BRANCH_COUNTERS);

	ASSERT_EQ(2, sample.branches.nr);
	EXPECT_EQ(10, sample.branches.entries[1].to);
	EXPECT_EQ(300, sample.branches.counters[0]);
	EXPECT_EQ(100, sample.branches.counters[1]);
}

static u64 modes_in(struct sample sample)
{
	u64 modes = 0;

	for (u64 i = 0; i < sample.branches.nr; i++)
		modes |= sample.branches.entries[i].from;
	return modes;
}

/* perf_event_open(2): with no mode named, they are those of the event. The core fills them in. */
TEST(modes_are_the_events_unless_one_is_named)
{
	static const u64 modes[] = { USER, KERNEL, HV };

	for_each_item(mode, modes) {
		struct event event = require_test_counter();

		event.attr.exclude_user = *mode != USER;
		event.attr.exclude_kernel = *mode != KERNEL;
		event.attr.exclude_hv = *mode != HV;
		EXPECT_EQ(*mode, modes_in(sample_branches(event, 0)));
		EXPECT_EQ(*mode, modes_in(sample_branches(require_test_counter(), *mode)));
	}
}

TEST_HARNESS_MAIN
