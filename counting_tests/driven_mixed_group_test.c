// SPDX-License-Identifier: GPL-2.0-only
/*
 * A software event in a group with a counter runs only when that counter does.
 *
 * Software events never have to wait, and the core keeps them apart. When such a group gains its
 * first counter, perf_event_open() must move all of it over to that counter's PMU.
 */
#include "harness/lib/test.h"
#include "harness/lib/test_pmu.h"

FIXTURE(mixed)
{
	struct event leader, sibling, counter;
};

/* A group of two software events, which have counted 2 faults. */
FIXTURE_SETUP(mixed)
{
	self->counter = enabled(require_test_counter());
	self->leader = self->sibling = enabled(require_workload(WORKLOAD_FAULT));
	ASSERT_OPEN(&self->leader, NO_GROUP);
	ASSERT_OPEN(&self->sibling, self->leader.fd);
	ASSERT_OK(workload_run(WORKLOAD_FAULT, 2));
}

FIXTURE_TEARDOWN(mixed)
{
}

TEST_F(mixed, moved_group_goes_on_counting)
{
	ASSERT_OPEN(&self->counter, self->leader.fd);
	ASSERT_OK(workload_run(WORKLOAD_FAULT, 5));
	STEP(7);
	EXPECT_COUNT(2 + 5, &self->leader);
	EXPECT_COUNT(2 + 5, &self->sibling);
	EXPECT_COUNT(7, &self->counter);
}

TEST_F(mixed, moved_group_waits_for_a_counter)
{
	struct event others[TEST_PMU_NR_COUNTERS];

	open_copies(others, TEST_PMU_NR_COUNTERS, pinned_and_enabled(self->counter));
	ASSERT_OPEN(&self->counter, self->leader.fd);
	ASSERT_OK(workload_run(WORKLOAD_FAULT, 5));
	EXPECT_COUNT(2, &self->leader);
	EXPECT_COUNT(2, &self->sibling);

	event_close(&others[0]);
	step_until_all_count(&self->counter, 1);
	ASSERT_OK(workload_run(WORKLOAD_FAULT, 9));
	EXPECT_COUNT(2 + 9, &self->leader);
	EXPECT_COUNT(2 + 9, &self->sibling);
}

/* The other way round: the software event joins a counter, and is in its place from the start. */
TEST_F(mixed, software_sibling_waits_with_its_leader)
{
	struct event others[TEST_PMU_NR_COUNTERS], faults = self->sibling;

	ASSERT_OPEN(&self->counter, NO_GROUP);
	ASSERT_OPEN(&faults, self->counter.fd);
	ASSERT_OK(workload_run(WORKLOAD_FAULT, 5));
	open_copies(others, TEST_PMU_NR_COUNTERS, pinned_and_enabled(require_test_counter()));
	ASSERT_OK(workload_run(WORKLOAD_FAULT, 9));
	EXPECT_COUNT(5, &faults);
	EXPECT_COUNT(2 + 5 + 9, &self->leader);
}

TEST_HARNESS_MAIN
