// SPDX-License-Identifier: GPL-2.0-only
/*
 * A fork that fails takes back the copies of events that it had made for the child.
 *
 * A copy that stayed would keep its event from ever hanging up.
 */
/* ABI: inherit */
#include <sched.h>

#include "harness/lib/test.h"
#include "harness/lib/bad_address.h"

static int do_nothing(void *unused)
{
	return 0;
}

/* The kernel hands out the pidfd late, when it has copied the events. */
static int fail_to_fork(void *unused)
{
	static char stack[4096] __attribute__((aligned(16)));

	return ERRNO(clone(do_nothing, stack + sizeof(stack), CLONE_PIDFD | SIGCHLD, NULL,
			   (void *)bad_address()));
}

TEST(leaves_no_copy_behind)
{
	struct event event = inherited(enabled(software_event(PERF_COUNT_SW_DUMMY)));
	struct child child;
	struct ring ring;

	event.cpu = stay_on_cpu();
	ASSERT_OK(child_fork(&child));
	event.pid = child.pid;
	ASSERT_RECORDING(&event, &ring, 1);
	EXPECT_EQ(-EFAULT, child_call(&child, fail_to_fork, NULL, 0));
	EXPECT_EQ(0, POLLED(&event));
	ASSERT_OK(child_finish(&child));
	EXPECT_EQ(POLLHUP, POLLED(&event));
}

TEST_HARNESS_MAIN
