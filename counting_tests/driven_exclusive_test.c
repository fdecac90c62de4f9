// SPDX-License-Identifier: GPL-2.0-only
/*
 * While an exclusive group counts, no other is on its PMU, although counters are free.
 *
 * perf_event_open(2): it is for features of a PMU that would disturb its other counters. The core
 * alone sees to it, in group_can_go_on().
 */
/* ABI: exclusive */
#include "harness/lib/test.h"
#include "harness/lib/test_pmu.h"

static struct event exclusive(struct event event)
{
	event.attr.exclusive = 1;
	return enabled(event);
}

TEST(takes_turns_with_another)
{
	struct event events[] = { exclusive(require_test_counter()),
				  enabled(require_test_counter()) };
	u64 steps;

	for_each_item(event, events)
		ASSERT_OPEN(event, NO_GROUP);
	steps = step_until_all_count(events, 2);
	EXPECT_EQ(steps, sum_of_counts(events, 2));
}

TEST(pinned_keeps_others_off_until_it_is_closed)
{
	struct event event = pinned_and_enabled(exclusive(require_test_counter()));
	struct event other = enabled(require_test_counter());

	ASSERT_OPEN(&event, NO_GROUP);
	ASSERT_OPEN(&other, NO_GROUP);
	STEP(7);
	EXPECT_COUNT(7, &event);
	EXPECT_COUNT(0, &other);
	event_close(&event);
	step_until_all_count(&other, 1);
	STEP(3);
	EXPECT_COUNT(1 + 3, &other);
}

TEST(pinned_fails_behind_another_pinned)
{
	struct event other = pinned_and_enabled(require_test_counter()), event = exclusive(other);
	struct counts counts;

	ASSERT_OPEN(&other, NO_GROUP);
	ASSERT_OPEN(&event, NO_GROUP);
	STEP(7);
	EXPECT_COUNT(7, &other);
	EXPECT_ERROR(ENODATA, event_read(&event, &counts));
}

TEST_HARNESS_MAIN
