// SPDX-License-Identifier: GPL-2.0-only
/* A group is scheduled as one, so its members share a task, a CPU and a clock under one leader. */
#include <time.h>

#include "harness/lib/test.h"

FIXTURE(group)
{
	struct event leader, sibling;
};

FIXTURE_SETUP(group)
{
	self->leader = self->sibling = software_event(PERF_COUNT_SW_DUMMY);
	ASSERT_OPEN(&self->leader, NO_GROUP);
	EXPECT_ACCEPTED(self->sibling, self->leader.fd);
}

FIXTURE_TEARDOWN(group)
{
}

/* The event is valid, and only the group is at fault. */
#define EXPECT_ONLY_ALONE(event, leader)                    \
	do {                                                \
		EXPECT_ACCEPTED(event, NO_GROUP);           \
		EXPECT_REFUSED(EINVAL, event, (leader).fd); \
	} while (0)

TEST_F(group, leader_must_be_open)
{
	int closed = self->leader.fd;

	event_close(&self->leader);
	EXPECT_REFUSED(EBADF, self->sibling, closed);
}

TEST_F(group, leader_must_be_an_event)
{
	EXPECT_REFUSED(EBADF, self->sibling, STDOUT_FILENO);
}

/* Groups do not nest. */
TEST_F(group, sibling_cannot_lead)
{
	ASSERT_OPEN(&self->sibling, self->leader.fd);
	EXPECT_ACCEPTED(self->sibling, self->leader.fd);
	EXPECT_REFUSED(EINVAL, self->sibling, self->sibling.fd);
}

TEST_F(group, one_task)
{
	struct child child;

	ASSERT_OK(child_fork(&child));
	self->sibling.pid = child.pid;
	EXPECT_ONLY_ALONE(self->sibling, self->leader);
}

/* Or the leader could be scheduled on a CPU where its sibling may not count. */
TEST_F(group, any_cpu_is_not_one_cpu)
{
	require_cpus(&self->sibling.cpu, 1);
	EXPECT_ONLY_ALONE(self->sibling, self->leader);
}

TEST_F(group, one_cpu)
{
	int cpus[2];

	require_cpus(cpus, 2);
	self->leader.cpu = self->sibling.cpu = cpus[0];
	ASSERT_OPEN(&self->leader, NO_GROUP);
	EXPECT_ACCEPTED(self->sibling, self->leader.fd);
	self->sibling.cpu = cpus[1];
	EXPECT_ONLY_ALONE(self->sibling, self->leader);
}

/* The members' records are meant to be compared by their times. */
TEST_F(group, one_clock)
{
	self->sibling.attr.use_clockid = 1;
	self->sibling.attr.clockid = CLOCK_MONOTONIC;
	EXPECT_ONLY_ALONE(self->sibling, self->leader);
}

/* Pinned and exclusive say how a whole group is scheduled, so only the leader's flags are read. */
TEST_F(group, only_a_leader_is_pinned)
{
	self->sibling.attr.pinned = 1;
	EXPECT_ONLY_ALONE(self->sibling, self->leader);
}

TEST_F(group, only_a_leader_is_exclusive)
{
	self->sibling.attr.exclusive = 1;
	EXPECT_ONLY_ALONE(self->sibling, self->leader);
}

TEST_HARNESS_MAIN
