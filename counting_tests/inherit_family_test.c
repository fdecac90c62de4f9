// SPDX-License-Identifier: GPL-2.0-only
/* A new task gets a copy of each inherited event as it stands, and passes copies on in turn. */
/* ABI: inherit inherit_thread pinned PERF_FORMAT_GROUP */
#include "harness/lib/test.h"

#include "counting_tests/grandchild.h"
#include "harness/lib/timing.h"

SOURCE_FIXTURE;
SOURCE(fault, FAULT);

static struct event open_inherited(struct event event, int group_fd)
{
	event = inherited(event);
	ASSERT_OPEN(&event, group_fd);
	return event;
}

TEST_F(source, grandchild_counts_and_obeys)
{
	struct event event = open_inherited(self->event, NO_GROUP);
	struct child child;

	ASSERT_OK(child_fork(&child));
	grandchild_fork(&child);
	grandchild_fault(&child, 50);
	ENABLE(&event);
	CHILD_HIT(&child, 2);
	grandchild_fault(&child, 5);
	DISABLE(&event);
	grandchild_fault(&child, 50);
	EXPECT_COUNT(7, &event);
	grandchild_finish(&child);
	ASSERT_OK(child_finish(&child));
	EXPECT_COUNT(7, &event);
}

TEST_F(source, copies_start_enabled_or_disabled_like_the_original)
{
	struct event on = open_inherited(self->event, NO_GROUP);
	struct event off = open_inherited(enabled(self->event), NO_GROUP);
	struct child child;

	ENABLE(&on);
	DISABLE(&off);
	ASSERT_OK(child_fork(&child));
	ASSERT_OK(event_reset(&on));
	CHILD_HIT(&child, 6);
	EXPECT_COUNT(6, &on);
	EXPECT_COUNT(0, &off);
}

TEST_F(source, pinned_group_is_inherited)
{
	struct event leader = self->event, sibling;
	struct child child;

	leader.attr.pinned = 1;
	leader = open_inherited(leader, NO_GROUP);
	sibling = open_inherited(enabled(self->event), leader.fd);
	ASSERT_OK(child_fork(&child));
	CHILD_HIT(&child, 50);
	ENABLE(&leader);
	CHILD_HIT(&child, 6);
	EXPECT_COUNT(6, &leader);
	EXPECT_COUNT(6, &sibling);
}

TEST_F(source, copy_outlives_the_watched_task)
{
	struct event event = self->event;
	struct child child;

	ASSERT_OK(child_fork(&child));
	event.pid = child.pid;
	event = open_inherited(event, NO_GROUP);
	ASSERT_OK(child_hand_over(&child));
	ENABLE(&event);
	CHILD_HIT(&child, 6);
	EXPECT_COUNT(6, &event);
}

TEST_F(source, closed_event_leaves_the_others_counting)
{
	struct event closed = open_inherited(self->event, NO_GROUP);
	struct event sibling = open_inherited(enabled(self->event), closed.fd);
	struct child thread;

	ASSERT_OK(child_thread(&thread));
	ENABLE(&closed);
	CHILD_HIT(&thread, 2);
	event_close(&closed);
	CHILD_HIT(&thread, 5);
	EXPECT_COUNT(7, &sibling);
}

TEST_F(source, closed_sibling_leaves_the_copies_groups_too)
{
	struct event leader, sibling;
	struct child thread;

	self->event.attr.read_format = PERF_FORMAT_GROUP;
	leader = open_inherited(self->event, NO_GROUP);
	sibling = open_inherited(enabled(self->event), leader.fd);
	ASSERT_OK(child_thread(&thread));
	ENABLE(&leader);
	CHILD_HIT(&thread, 2);
	event_close(&sibling);
	CHILD_HIT(&thread, 5);
	EXPECT_EQ(1, COUNTS(&leader).nr);
	EXPECT_COUNT(7, &leader);
}

/* The child's group lacks the new member, so there is no sum to give. */
TEST_F(source, group_grown_after_a_fork_cannot_be_read)
{
	struct event leader, sibling;
	struct counts counts;
	struct child child;

	require_kernel(6, 6, "the check that inherited groups agree");
	forbid_context_swap();
	self->event.attr.read_format = PERF_FORMAT_GROUP;
	leader = open_inherited(self->event, NO_GROUP);
	ASSERT_OK(child_fork(&child));
	EXPECT_OK(event_read(&leader, &counts));
	sibling = open_inherited(self->event, leader.fd);
	EXPECT_ERROR(ECHILD, event_read(&leader, &counts));
	event_close(&sibling);
	EXPECT_ERROR(ECHILD, event_read(&leader, &counts));
	ASSERT_OK(child_finish(&child));
	EXPECT_OK(event_read(&leader, &counts));
}

/* The leader is the caller's, even while the child holds it. */
TEST_F(source, group_can_grow_after_a_fork)
{
	struct event leader = open_inherited(self->event, NO_GROUP), sibling = leader;
	struct child child;
	bool swapped = fork_and_swap_contexts(&child);
	int err = event_open_with_group(&sibling, leader.fd);

	EXPECT_OR_DEFECT(!err, DEFECT_SWAPPED_LEADER, swapped && err == -EINVAL,
			 "perf_event_open: expected success, got %s", errno_name(err));
}

TEST_F(source, group_is_inherited_whole_or_not_at_all)
{
	struct event leader = open_inherited(self->event, NO_GROUP), plain = self->event;

	ASSERT_OPEN(&plain, NO_GROUP);
	EXPECT_ACCEPTED(inherited(self->event), leader.fd);
	EXPECT_REFUSED(EINVAL, self->event, leader.fd);
	EXPECT_REFUSED(EINVAL, inherited(self->event), plain.fd);
}

TEST_F(source, inherit_thread_leaves_out_processes)
{
	struct event all = open_inherited(self->event, NO_GROUP), threads = self->event;
	struct child child, thread;

	stay_on_cpu();
	threads.attr.inherit_thread = 1;
	threads = open_inherited(threads, NO_GROUP);
	ASSERT_OK(child_fork(&child));
	ASSERT_OK(child_thread(&thread));
	ENABLE(&all);
	ENABLE(&threads);
	for (int round = 0; round < 5; round++) {
		HIT(1);
		CHILD_HIT(&thread, 2);
		CHILD_HIT(&child, 10);
	}
	EXPECT_COUNT(65, &all);
	EXPECT_COUNT(15, &threads);
}

TEST_F(source, inherit_thread_needs_inherit)
{
	self->event.attr.inherit_thread = 1;
	EXPECT_ACCEPTED(inherited(self->event), NO_GROUP);
	EXPECT_REFUSED(EINVAL, self->event, NO_GROUP);
}

/* On one CPU the kernel swaps equal sets of events between relatives. These sets are not equal. */
TABLE_FIXTURE(private, bool before_fork; bool on_child;);
VARIANT(private, parents_older_event, true, false);
VARIANT(private, parents_newer_event, false, false);
VARIANT(private, childs_event, false, true);

TEST_F(private, stays_with_its_task)
{
	struct event own = require_workload(WORKLOAD_FAULT), all = open_inherited(own, NO_GROUP);
	struct child child, brother;

	stay_on_cpu();
	if (variant->before_fork)
		ASSERT_OPEN(&own, NO_GROUP);
	ASSERT_OK(child_fork(&child));
	ASSERT_OK(child_fork(&brother));
	own.pid = variant->on_child ? child.pid : 0;
	if (!variant->before_fork)
		ASSERT_OPEN(&own, NO_GROUP);
	ENABLE(&all);
	ENABLE(&own);
	for (int round = 0; round < 5; round++) {
		ASSERT_OK(workload_run(WORKLOAD_FAULT, 1));
		ASSERT_OK(child_run(&child, WORKLOAD_FAULT, 3));
		ASSERT_OK(child_run(&brother, WORKLOAD_FAULT, 7));
	}
	EXPECT_COUNT(55, &all);
	EXPECT_COUNT(variant->on_child ? 15 : 5, &own);
}

TEST_HARNESS_MAIN
