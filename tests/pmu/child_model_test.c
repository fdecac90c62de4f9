// SPDX-License-Identifier: GPL-2.0-only
/* The lockstep child. */
#include "harness/lib/test.h"

static int steps;

static int count_step(void *data)
{
	*(int *)data += 100;
	return ++steps;
}

static int die(void *unused)
{
	_exit(3);
}

TEST(process_has_its_own_state_until_exec)
{
	struct child child;
	int data = 1;

	ASSERT_OK(child_fork(&child));
	EXPECT_EQ(1, child_call(&child, count_step, &data, sizeof(data)));
	EXPECT_EQ(2, child_call(&child, count_step, &data, sizeof(data)));
	ASSERT_OK(child_exec(&child));
	EXPECT_EQ(1, child_call(&child, count_step, &data, sizeof(data)));
	EXPECT_EQ(301, data);
	EXPECT_EQ(0, steps);
	EXPECT_OK(child_finish(&child));
	EXPECT_ERROR(ESRCH, ERRNO(kill(child.pid, 0)));
}

TEST(thread_shares_state)
{
	struct child thread;
	int data = 1;

	ASSERT_OK(child_thread(&thread));
	EXPECT_NE(getpid(), thread.pid);
	EXPECT_EQ(1, child_call(&thread, count_step, &data, sizeof(data)));
	EXPECT_EQ(1, steps);
	EXPECT_ERROR(EINVAL, child_exec(&thread));
	EXPECT_OK(child_finish(&thread));
}

TEST(death_is_an_error_and_no_hang)
{
	struct child child;

	ASSERT_OK(child_fork(&child));
	EXPECT_ERROR(EMSGSIZE, child_call(&child, die, NULL, CHILD_DATA_MAX + 1));
	EXPECT_ERROR(EPIPE, child_call(&child, die, NULL, 0));
	EXPECT_ERROR(EPIPE, child_finish(&child));
}

TEST_HARNESS_MAIN
