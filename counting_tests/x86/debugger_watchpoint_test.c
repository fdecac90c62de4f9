// SPDX-License-Identifier: GPL-2.0-only
/*
 * A debugger's watchpoints are perf events that the kernel opens for itself.
 *
 * It makes, changes and stops one as ptrace writes the tracee's debug registers. Their bits are those
 * of the Intel SDM, volume 3, "Debug Control Register (DR7)".
 */
#include <sys/ptrace.h>
#include <sys/user.h>
#include <sys/wait.h>

#include "counting_tests/support/breakpoints.h"
#include "harness/lib/test.h"

#define DR7_FIRST_IS_FOR_WRITES 0x10000 /* R/W0 = 01, and LEN0 = one byte */
#define DR7_FIRST_IS_ON 1 /* L0 */

static watched_block written_once, written_twice;

static void write_between_stops(void)
{
	if (ptrace(PTRACE_TRACEME, 0, NULL, NULL))
		_exit(errno);
	for (;;) {
		raise(SIGSTOP);
		written_once[0] = 1;
		written_twice[0] = 1;
		written_twice[0] = 2;
	}
}

static void set_debug_register(pid_t tracee, int number, unsigned long value)
{
	ASSERT_OK(ERRNO(ptrace(PTRACE_POKEUSER, tracee,
			       offsetof(struct user, u_debugreg) + number * sizeof(long), value)));
}

/* Lets it run to its next SIGSTOP. */
static int traps_in_a_round(pid_t tracee)
{
	for (int traps = 0;; traps++) {
		int status;

		ASSERT_OK(ERRNO(ptrace(PTRACE_CONT, tracee, NULL, NULL)));
		ASSERT_OK(ERRNO(waitpid(tracee, &status, 0)));
		MUST_HOLD(WIFSTOPPED(status), "the tracee ended with status %#x", status);
		if (WSTOPSIG(status) != SIGTRAP)
			return traps;
	}
}

FIXTURE(debugged)
{
	pid_t pid;
	int slots;
};

FIXTURE_SETUP(debugged)
{
	int status, err;

	self->slots = require_breakpoints(HW_BREAKPOINT_W, 1);
	self->pid = MUST(ERRNO(fork()));
	if (!self->pid)
		write_between_stops();
	ASSERT_OK(ERRNO(waitpid(self->pid, &status, 0)));
	err = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
	REQUIRE(err != EPERM && err != EACCES, "needs ptrace: allow it, and run no tracer");
	MUST_HOLD(WIFSTOPPED(status), "the tracee ended with the status %#x", status);
	ASSERT_OK(ERRNO(ptrace(PTRACE_SETOPTIONS, self->pid, NULL, PTRACE_O_EXITKILL)));
	set_debug_register(self->pid, 0, (unsigned long)written_once);
	set_debug_register(self->pid, 7, DR7_FIRST_IS_FOR_WRITES | DR7_FIRST_IS_ON);
}

FIXTURE_TEARDOWN(debugged)
{
}

TEST_F(debugged, watchpoint_follows_its_address)
{
	EXPECT_EQ(1, traps_in_a_round(self->pid));
	set_debug_register(self->pid, 0, (unsigned long)written_twice);
	EXPECT_EQ(2, traps_in_a_round(self->pid));
}

TEST_F(debugged, watchpoint_can_be_stopped_and_started)
{
	set_debug_register(self->pid, 7, DR7_FIRST_IS_FOR_WRITES);
	EXPECT_EQ(0, traps_in_a_round(self->pid));
	set_debug_register(self->pid, 7, DR7_FIRST_IS_FOR_WRITES | DR7_FIRST_IS_ON);
	EXPECT_EQ(1, traps_in_a_round(self->pid));
}

TEST_F(debugged, watchpoint_takes_one_of_perfs_slots)
{
	EXPECT_EQ(self->slots - 1, probe_free_slots(idle_watchpoint(self->pid, -1)));
	EXPECT_EQ(self->slots, probe_free_slots(idle_watchpoint(0, -1)));
}

TEST_HARNESS_MAIN
