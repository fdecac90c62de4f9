// SPDX-License-Identifier: GPL-2.0-only
/*
 * An open, an ioctl or a close has taken effect when it returns, wherever the watched task is.
 *
 * A running task's events can be changed only on its CPU, so event_function_call() must interrupt
 * that CPU and wait. It must not leave the change to the next context switch.
 */
/* ABI: PERF_EVENT_IOC_ENABLE PERF_EVENT_IOC_DISABLE PERF_EVENT_IOC_RESET */
/* ABI default: pinned exclusive */
#include "counting_tests/support/hits.h"
#include "harness/lib/test.h"

#include "harness/lib/worker.h"

WORKER_FIXTURE(require_workload(WORKLOAD_FAULT));

#define FAULT_EVENT WATCHING(enabled(software_event(PERF_COUNT_SW_PAGE_FAULTS)))

TEST_F(worker, each_call_acts_at_once)
{
	struct event event = FAULT_EVENT;

	ASSERT_OPEN(&event, NO_GROUP);
	FAULT(3);
	DISABLE(&event);
	FAULT(UNCOUNTED);
	EXPECT_COUNT(3, &event);
	ENABLE(&event);
	FAULT(4);
	EXPECT_COUNT(3 + 4, &event);
	ASSERT_OK(event_reset(&event));
	FAULT(2);
	EXPECT_COUNT(2, &event);
}

TEST_F(worker, group_changes_while_it_counts)
{
	struct event leader = FAULT_EVENT, first = leader, second = leader;

	ASSERT_OPEN(&leader, NO_GROUP);
	FAULT(1);
	ASSERT_OPEN(&first, leader.fd);
	FAULT(2);
	ASSERT_OPEN(&second, leader.fd);
	DISABLE(&leader);
	FAULT(UNCOUNTED);
	ENABLE(&leader);
	event_close(&first);
	FAULT(4);
	EXPECT_COUNT(1 + 2 + 4, &leader);
	event_close(&leader);
	FAULT(8);
	DISABLE(&second);
	FAULT(UNCOUNTED);
	ENABLE(&second);
	FAULT(16);
	EXPECT_COUNT(4 + 8 + 16, &second);
}

/* A context without events is marked inactive, so the next open must start it again. */
TEST_F(worker, counting_starts_anew_after_the_last_close)
{
	for (int round = 1; round <= 3; round++) {
		struct event event = FAULT_EVENT;

		FAULT(UNCOUNTED);
		ASSERT_OPEN(&event, NO_GROUP);
		FAULT(round);
		EXPECT_COUNT(round, &event);
		event_close(&event);
	}
}

/* Software events need no counter, so none displaces another. */
TEST_F(worker, pinned_exclusive_and_plain_events_all_count)
{
	struct event plain = FAULT_EVENT, pinned = plain, exclusive = plain, both = plain,
		     sibling = plain;

	pinned.attr.pinned = both.attr.pinned = 1;
	exclusive.attr.exclusive = both.attr.exclusive = 1;
	ASSERT_OPEN(&plain, NO_GROUP);
	FAULT(1);
	ASSERT_OPEN(&pinned, NO_GROUP);
	FAULT(2);
	ASSERT_OPEN(&exclusive, NO_GROUP);
	FAULT(4);
	ASSERT_OPEN(&both, NO_GROUP);
	FAULT(8);
	ASSERT_OPEN(&sibling, pinned.fd);
	/* If the caller is the worker, this schedules all of them anew. */
	leave_cpu();
	FAULT(16);
	DISABLE(&pinned);
	FAULT(32);
	ENABLE(&pinned);
	FAULT(64);
	EXPECT_COUNT(1 + 2 + 4 + 8 + 16 + 32 + 64, &plain);
	EXPECT_COUNT(2 + 4 + 8 + 16 + 64, &pinned);
	EXPECT_COUNT(4 + 8 + 16 + 32 + 64, &exclusive);
	EXPECT_COUNT(8 + 16 + 32 + 64, &both);
	EXPECT_COUNT(16 + 64, &sibling);
}

TEST_HARNESS_MAIN
