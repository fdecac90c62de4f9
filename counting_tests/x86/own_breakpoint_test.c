// SPDX-License-Identifier: GPL-2.0-only
/*
 * Once a process has a uprobe, the kernel looks at each of its int3 instructions first. One that is
 * no probe's must raise the same signal as ever: a debugger knows its breakpoints by si_code.
 */
/* ABI: uprobe_path */
#include "harness/lib/test.h"

static volatile sig_atomic_t code;

static void note_code(int number, siginfo_t *info, void *context)
{
	code = info->si_code;
}

static int code_of_int3(void)
{
	code = -1;
	asm volatile("int3" ::: "memory");
	return code;
}

TEST(signal_is_the_same_beside_a_uprobe)
{
	struct sigaction action = { .sa_sigaction = note_code, .sa_flags = SA_SIGINFO };
	struct event probe = enabled(require_workload(WORKLOAD_UPROBE));

	ASSERT_OK(ERRNO(sigaction(SIGTRAP, &action, NULL)));
	ASSERT_OPEN(&probe, NO_GROUP);
	ASSERT_OK(workload_run(WORKLOAD_UPROBE, 1));
	EXPECT_EQ_OR_DEFECT(SI_KERNEL, code_of_int3(), DEFECT_FOREIGN_BREAKPOINT_CODE, SI_USER);
	EXPECT_COUNT(1, &probe);
}

TEST_HARNESS_MAIN
