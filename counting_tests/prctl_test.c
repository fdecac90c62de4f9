// SPDX-License-Identifier: GPL-2.0-only
/*
 * PR_TASK_PERF_EVENTS_ENABLE and _DISABLE act on the events that the calling thread opened, with
 * their inherited copies, whatever those watch.
 */
/* ABI: disabled inherit */
#include "harness/lib/test.h"

SOURCE_FIXTURE;
SOURCE(fault, FAULT);

static int enable_own(void *unused)
{
	return (int)ERRNO(prctl(PR_TASK_PERF_EVENTS_ENABLE, 0, 0, 0, 0));
}

static int disable_own(void *unused)
{
	return (int)ERRNO(prctl(PR_TASK_PERF_EVENTS_DISABLE, 0, 0, 0, 0));
}

static int open_step(void *event)
{
	return event_open(event);
}

TEST_F(source, switch_every_event_and_sibling)
{
	struct event events[3] = { self->event, self->event, self->event };

	for (int i = 0; i < 3; i++)
		ASSERT_OPEN(&events[i], i == 2 ? events[1].fd : NO_GROUP);
	ASSERT_OK(enable_own(NULL));
	HIT(4);
	ASSERT_OK(disable_own(NULL));
	HIT(30);
	for_each_item(event, events)
		EXPECT_COUNT(4, event);
	ENABLE(&events[1]);
	HIT(2);
	EXPECT_COUNT(6, &events[1]);
	EXPECT_COUNT(4, &events[2]);
}

TEST_F(source, reach_inherited_copies)
{
	struct event event = inherited(self->event);
	struct child child;

	ASSERT_OPEN(&event, NO_GROUP);
	ASSERT_OK(child_fork(&child));
	ASSERT_OK(enable_own(NULL));
	CHILD_HIT(&child, 4);
	ASSERT_OK(disable_own(NULL));
	CHILD_HIT(&child, 30);
	EXPECT_COUNT(4, &event);
}

TEST_F(source, follow_the_opener_and_not_the_target)
{
	struct child child;

	ASSERT_OK(child_fork(&child));
	self->event.pid = child.pid;
	ASSERT_OPEN(&self->event, NO_GROUP);
	ASSERT_OK(child_call(&child, enable_own, NULL, 0));
	CHILD_HIT(&child, 30);
	ASSERT_OK(enable_own(NULL));
	ASSERT_OK(child_call(&child, disable_own, NULL, 0));
	CHILD_HIT(&child, 4);
	EXPECT_COUNT(4, &self->event);
}

TEST_F(source, heir_of_the_descriptor_is_no_opener)
{
	struct event event = inherited(self->event);
	struct child child;

	ASSERT_OPEN(&event, NO_GROUP);
	ASSERT_OK(child_fork(&child));
	ENABLE(&event);
	ASSERT_OK(child_call(&child, disable_own, NULL, 0));
	HIT(30);
	ASSERT_OK(event_reset(&event));
	HIT(1);
	CHILD_HIT(&child, 4);
	EXPECT_COUNT(5, &event);
}

TEST_F(source, event_outlives_the_thread_that_opened_it)
{
	struct child thread;

	ASSERT_OK(child_thread(&thread));
	self->event.pid = getpid();
	ASSERT_OK(child_call(&thread, open_step, &self->event, sizeof(self->event)));
	ASSERT_OK(enable_own(NULL));
	HIT(30);
	ASSERT_OK(child_call(&thread, enable_own, NULL, 0));
	HIT(4);
	EXPECT_COUNT(4, &self->event);
	ASSERT_OK(child_finish(&thread));
	ASSERT_OK(disable_own(NULL));
	ASSERT_OK(event_reset(&self->event));
	HIT(2);
	EXPECT_COUNT(2, &self->event);
}

TEST_F(source, closed_events_are_forgotten)
{
	struct event closed[8];

	for_each_item(event, closed) {
		*event = self->event;
		ASSERT_OPEN(event, NO_GROUP);
	}
	for_each_item(event, closed)
		event_close(event);
	ASSERT_OPEN(&self->event, NO_GROUP);
	ASSERT_OK(enable_own(NULL));
	HIT(4);
	ASSERT_OK(disable_own(NULL));
	HIT(30);
	EXPECT_COUNT(4, &self->event);
}

TEST_HARNESS_MAIN
