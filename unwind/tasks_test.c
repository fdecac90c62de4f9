// SPDX-License-Identifier: GPL-2.0-only
/* A sample holds the stack of the task that was sampled, and outlasts that task. */
#include "harness/lib/test.h"
#include "unwind/support/trigger.h"

static int run_route(void *data)
{
	route_run(*(struct route **)data);
	return 0;
}

static struct chain record_child_and_unwind(struct route *route, int (*start)(struct child *child))
{
	struct child child;

	trigger_choose(route, TRIGGER_FAULT);
	ASSERT_OK(start(&child));
	route->event.pid = child.pid;
	trigger_open(route);
	/* A forked child has no descriptor with which to enable the event. */
	if (!child.is_thread)
		ENABLE(&route->event);
	ASSERT_OK(child_call(&child, run_route, &route, sizeof(struct route *)));
	route_read_maps(route, child.pid);
	ASSERT_OK(child_finish(&child));

	trigger_collect(route);
	EXPECT_EQ(child.is_thread ? getpid() : child.pid, route->sample.pid);
	EXPECT_EQ(child.pid, route->sample.tid);
	return route_unwind(route);
}

/* The dump must start at the thread's stack pointer, not at the leader's. */
TEST(second_thread)
{
	struct route *route = ROUTE(via_plain, via_libc, via_frame_pointer, to_leaf);
	struct chain chain = record_child_and_unwind(route, child_thread);

	EXPECT_ROUTE(route, &chain);
}

/* With the process gone, nothing but the ring can have held its stack. */
TEST(child_that_has_exited)
{
	struct route *route = ROUTE(via_plain, via_libc, via_frame_pointer, to_leaf);
	struct chain chain = record_child_and_unwind(route, child_fork);

	EXPECT_ERROR(ESRCH, ERRNO(kill(route->sample.pid, 0)));
	EXPECT_ROUTE(route, &chain);
}

TEST_HARNESS_MAIN
