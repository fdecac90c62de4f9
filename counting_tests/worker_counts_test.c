// SPDX-License-Identifier: GPL-2.0-only
/* An open, an ioctl or a close has taken effect when it returns, wherever the watched task is. */
/* ABI: PERF_EVENT_IOC_ENABLE PERF_EVENT_IOC_DISABLE PERF_EVENT_IOC_RESET */
/* ABI default: pinned exclusive */
#include "harness/lib/test.h"

#include "harness/lib/worker.h"

WORKER_FIXTURE(require_workload(WORKLOAD_FAULT));

#define FAULTS WATCHING(enabled(software_event(PERF_COUNT_SW_PAGE_FAULTS)))

TEST_F(worker, each_call_acts_at_once)
{
	struct event event = FAULTS;

	ASSERT_OPEN(&event, NO_GROUP);
	FAULT(3);
	DISABLE(&event);
	FAULT(20);
	EXPECT_COUNT(3, &event);
	ENABLE(&event);
	FAULT(4);
	EXPECT_COUNT(7, &event);
	ASSERT_OK(event_reset(&event));
	FAULT(2);
	EXPECT_COUNT(2, &event);
}

TEST_F(worker, group_changes_while_it_counts)
{
	struct event leader = FAULTS, first = leader, second = leader;

	ASSERT_OPEN(&leader, NO_GROUP);
	FAULT(1);
	ASSERT_OPEN(&first, leader.fd);
	FAULT(2);
	ASSERT_OPEN(&second, leader.fd);
	DISABLE(&leader);
	FAULT(20);
	ENABLE(&leader);
	event_close(&first);
	FAULT(4);
	EXPECT_COUNT(7, &leader);
	event_close(&leader);
	FAULT(8);
	DISABLE(&second);
	FAULT(20);
	ENABLE(&second);
	FAULT(16);
	EXPECT_COUNT(28, &second);
}

TEST_F(worker, counting_starts_anew_after_the_last_close)
{
	for (int round = 1; round <= 3; round++) {
		struct event event = FAULTS;

		FAULT(20);
		ASSERT_OPEN(&event, NO_GROUP);
		FAULT(round);
		EXPECT_COUNT(round, &event);
		event_close(&event);
	}
}

/* Software events need no counter, so none displaces another. */
TEST_F(worker, pinned_exclusive_and_plain_events_all_count)
{
	struct event events[4], sibling = FAULTS;

	for (int i = 0; i < 4; i++) {
		events[i] = FAULTS;
		events[i].attr.pinned = i & 1;
		events[i].attr.exclusive = i >> 1;
		ASSERT_OPEN(&events[i], NO_GROUP);
		FAULT(1);
	}
	ASSERT_OPEN(&sibling, events[1].fd);
	usleep(100);
	FAULT(10);
	DISABLE(&events[1]);
	FAULT(5);
	ENABLE(&events[1]);
	FAULT(20);
	for (int i = 0; i < 4; i++)
		EXPECT_COUNT(i == 1 ? 33 : 39 - i, &events[i]);
	EXPECT_COUNT(30, &sibling);
}

TEST_HARNESS_MAIN
