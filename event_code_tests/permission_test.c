// SPDX-License-Identifier: GPL-2.0-only
/* What a task without capabilities may open, at the machine's own kernel.perf_event_paranoid. */
#include "harness/lib/test.h"

/* Gives up all capabilities, and returns an event that is accepted all the same. */
static struct event drop_privilege_for_dummy(void)
{
	struct event event = software_event(PERF_COUNT_SW_DUMMY);

	require_unprivileged_access();
	drop_privilege(0);
	EXPECT_ACCEPTED(event, NO_GROUP);
	return event;
}

static int refusal_above(enum access level)
{
	return kernel_sysctl("perf_event_paranoid") > level ? EACCES : 0;
}

/* The levels are those of Documentation/admin-guide/sysctl/kernel.rst. */
TEST(kernel_mode_needs_level_1)
{
	struct event event = drop_privilege_for_dummy();

	event.attr.exclude_kernel = 0;
	EXPECT_OPEN_RESULT(refusal_above(ACCESS_KERNEL), event, NO_GROUP);
}

TEST(whole_cpu_needs_level_0)
{
	struct event event = drop_privilege_for_dummy();

	require_cpus(&event.cpu, 1);
	EXPECT_ACCEPTED(event, NO_GROUP);
	event.pid = -1;
	EXPECT_OPEN_RESULT(refusal_above(ACCESS_CPU_WIDE), event, NO_GROUP);
}

static int forbid_tracing(void *unused)
{
	return (int)ERRNO(prctl(PR_SET_DUMPABLE, 0));
}

/* Samples show a task's registers and stack, so ptrace's rule for reading it applies. */
TEST(another_task_must_be_traceable)
{
	struct event event = drop_privilege_for_dummy();
	struct child child;

	ASSERT_OK(child_fork(&child));
	event.pid = child.pid;
	EXPECT_ACCEPTED(event, NO_GROUP);
	ASSERT_OK(child_call(&child, forbid_tracing, NULL, 0));
	EXPECT_REFUSED(EACCES, event, NO_GROUP);
}

TEST_HARNESS_MAIN
