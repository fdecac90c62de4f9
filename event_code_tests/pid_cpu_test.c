// SPDX-License-Identifier: GPL-2.0-only
/* An event needs a living task, a possible CPU, or both. */
#include "harness/lib/test.h"

TEST(task_or_cpu_is_needed)
{
	struct event event = software_event(PERF_COUNT_SW_DUMMY);

	EXPECT_ACCEPTED(event, NO_GROUP);
	event.pid = -1;
	EXPECT_REFUSED(EINVAL, event, NO_GROUP);
}

TEST(cpu_alone_is_enough)
{
	struct event event = software_event(PERF_COUNT_SW_DUMMY);

	require_access(ACCESS_CPU_WIDE);
	require_cpus(&event.cpu, 1);
	event.pid = -1;
	EXPECT_ACCEPTED(event, NO_GROUP);
}

/* A task's event may name a CPU that is offline now. CPUS_MAX is the largest NR_CPUS. */
TEST(cpu_must_be_possible)
{
	struct event event = software_event(PERF_COUNT_SW_DUMMY);
	struct cpus possible;

	ASSERT_OK(cpus_possible(&possible));
	for_each_cpu(cpu, &possible)
		event.cpu = cpu;
	EXPECT_ACCEPTED(event, NO_GROUP);
	event.cpu = CPUS_MAX;
	EXPECT_REFUSED(EINVAL, event, NO_GROUP);
}

TEST(minus_one_is_the_only_negative_cpu)
{
	struct event event = software_event(PERF_COUNT_SW_DUMMY);

	EXPECT_ACCEPTED(event, NO_GROUP);
	event.cpu = -2;
	EXPECT_REFUSED(EINVAL, event, NO_GROUP);
}

TEST(task_must_exist)
{
	struct event event = software_event(PERF_COUNT_SW_DUMMY);

	event.pid = getpid();
	EXPECT_ACCEPTED(event, NO_GROUP);
	event.pid = INT_MAX; /* above any pid_max */
	EXPECT_REFUSED(ESRCH, event, NO_GROUP);
}

/*
 * Its events have ended at its exit, and nothing would end a new one. WNOWAIT keeps its pid valid.
 */
TEST(zombie_is_no_task)
{
	struct event event = software_event(PERF_COUNT_SW_DUMMY);
	struct child child;
	siginfo_t info;

	ASSERT_OK(child_fork(&child));
	event.pid = child.pid;
	EXPECT_ACCEPTED(event, NO_GROUP);

	ASSERT_OK(ERRNO(kill(child.pid, SIGKILL)));
	ASSERT_OK(ERRNO(waitid(P_PID, child.pid, &info, WEXITED | WNOWAIT)));
	EXPECT_REFUSED(ESRCH, event, NO_GROUP);
}

TEST_HARNESS_MAIN
