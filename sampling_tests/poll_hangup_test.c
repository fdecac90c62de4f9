// SPDX-License-Identifier: GPL-2.0-only
/*
 * An event that can bring no more records hangs up, and wakes those who wait for it. epoll reports
 * only what it was woken for, which shows a lost wake-up without any waiting.
 */
/* ABI: inherit remove_on_exec PERF_EVENT_IOC_SET_OUTPUT */
#include <sys/epoll.h>

#include "harness/lib/test.h"

static int woken(int waiter)
{
	struct epoll_event ready = {};

	ASSERT_OK(ERRNO(epoll_wait(waiter, &ready, 1, 0)));
	return (int)ready.events;
}

static int wait_for(const struct event *event)
{
	struct epoll_event wanted = { .events = EPOLLIN };
	int waiter = MUST(ERRNO(epoll_create1(0)));

	ASSERT_OK(ERRNO(epoll_ctl(waiter, EPOLL_CTL_ADD, event->fd, &wanted)));
	EXPECT_EQ(0, woken(waiter));
	return waiter;
}

FIXTURE(task)
{
	struct child child;
	struct event event;
	struct ring ring;
};

FIXTURE_SETUP(task)
{
	self->event = enabled(software_event(PERF_COUNT_SW_DUMMY));
	require_cpus(&self->event.cpu, 1);
	ASSERT_OK(cpu_pin(self->event.cpu));
	ASSERT_OK(child_fork(&self->child));
	self->event.pid = self->child.pid;
}

FIXTURE_TEARDOWN(task)
{
}

static int record_and_wait(FIXTURE_DATA(task) * self)
{
	ASSERT_RECORDING(&self->event, &self->ring, 1);
	return wait_for(&self->event);
}

TEST_F(task, without_a_ring)
{
	ASSERT_OPEN(&self->event, NO_GROUP);
	EXPECT_EQ(POLLHUP, POLLED(&self->event));
	ASSERT_OK(ring_map(&self->ring, &self->event, 1, RING_CONSUME));
	EXPECT_EQ(0, POLLED(&self->event));
}

TEST_F(task, at_munmap)
{
	int waiter = record_and_wait(self);

	ring_unmap(&self->ring);
	EXPECT_EQ(EPOLLHUP, woken(waiter));
}

TEST_F(task, at_exit_and_for_good)
{
	int waiter = record_and_wait(self);

	ASSERT_OK(child_finish(&self->child));
	EXPECT_EQ(EPOLLHUP, woken(waiter));
	ENABLE(&self->event);
	EXPECT_EQ(POLLHUP, POLLED(&self->event));
}

TEST_F(task, not_when_disabled_but_then_at_exit)
{
	int waiter;
	u64 time;

	self->event.attr.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED;
	waiter = record_and_wait(self);
	ASSERT_OK(child_run(&self->child, WORKLOAD_SYSCALL, 1));
	DISABLE(&self->event);
	time = COUNTS(&self->event).time_enabled;
	ASSERT_OK(child_run(&self->child, WORKLOAD_SYSCALL, 1));
	EXPECT_LT(0, time);
	EXPECT_EQ(time, COUNTS(&self->event).time_enabled);
	EXPECT_EQ(0, POLLED(&self->event));
	ASSERT_OK(child_finish(&self->child));
	EXPECT_EQ(EPOLLHUP, woken(waiter));
}

TEST_F(task, at_an_exec_that_removes_it)
{
	struct event staying = self->event;
	struct ring ring;
	int waiter;

	ASSERT_RECORDING(&staying, &ring, 1);
	self->event.attr.remove_on_exec = 1;
	waiter = record_and_wait(self);
	ASSERT_OK(child_exec(&self->child));
	EXPECT_EQ(EPOLLHUP, woken(waiter));
	EXPECT_EQ(0, POLLED(&staying));
}

TEST_F(task, only_with_the_last_that_inherited)
{
	struct event own = self->event;
	int waiter;

	/* With an event that is not inherited, the first task cannot swap its events for its heir's. */
	ASSERT_OPEN(&own, NO_GROUP);
	self->event.attr.inherit = 1;
	waiter = record_and_wait(self);
	ASSERT_OK(child_hand_over(&self->child));
	EXPECT_EQ(0, woken(waiter));
	EXPECT_EQ(0, POLLED(&self->event));
	ASSERT_OK(child_finish(&self->child));
	EXPECT_EQ(EPOLLHUP, woken(waiter));
}

TEST_F(task, not_with_an_heir_alone)
{
	struct child heir;

	self->event.pid = 0;
	self->event.attr.inherit = 1;
	record_and_wait(self);
	ASSERT_OK(child_fork(&heir));
	ASSERT_OK(child_finish(&heir));
	EXPECT_EQ(0, POLLED(&self->event));
}

/* Gives the caller's own event the ring, and lets the child's event write to it. */
static struct event share_a_ring(FIXTURE_DATA(task) * self)
{
	struct event owner = self->event;

	owner.pid = 0;
	owner.attr.comm = 1;
	owner.attr.watermark = 1;
	owner.attr.wakeup_watermark = 1;
	ASSERT_RECORDING(&owner, &self->ring, 1);
	ASSERT_OPEN(&self->event, NO_GROUP);
	ASSERT_OK(event_set_output(&self->event, owner.fd));
	return owner;
}

TEST_F(task, redirected_event_hangs_up_alone)
{
	struct event owner = share_a_ring(self);
	int waiter = wait_for(&self->event);

	ASSERT_OK(child_finish(&self->child));
	EXPECT_EQ(EPOLLHUP, woken(waiter));
	EXPECT_EQ(0, POLLED(&owner));
}

TEST_F(task, when_redirection_ends)
{
	int waiter;

	share_a_ring(self);
	waiter = wait_for(&self->event);
	ASSERT_OK(event_set_output(&self->event, -1));
	EXPECT_EQ(EPOLLHUP, woken(waiter));
}

TEST_F(task, redirected_event_is_woken_by_the_owners_records)
{
	struct epoll_event ready = {};
	int waiter;

	share_a_ring(self);
	waiter = wait_for(&self->event);
	ASSERT_OK(ERRNO(prctl(PR_SET_NAME, "renamed")));
	/* This wake-up comes from an interrupt. */
	ASSERT_OK(ERRNO(epoll_wait(waiter, &ready, 1, 2000)));
	EXPECT_EQ(EPOLLIN, ready.events);
	EXPECT_EQ(0, POLLED(&self->event));
}

TEST_HARNESS_MAIN
