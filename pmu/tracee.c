// SPDX-License-Identifier: GPL-2.0-only
/* A throw-away ptrace child, through which the kernel tells of the debug hardware. */
#include <errno.h>
#include <signal.h>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

#include "pmu/arch.h"

int ask_tracee(int (*ask)(int pid, u32 bp_type), u32 bp_type)
{
	pid_t pid = fork();
	int status, result;

	if (pid < 0)
		return -errno;
	if (!pid) {
		if (!ptrace(PTRACE_TRACEME, 0, NULL, NULL))
			raise(SIGSTOP);
		_exit(errno);
	}

	if (waitpid(pid, &status, 0) < 0)
		return -errno;
	if (!WIFSTOPPED(status))
		return WIFEXITED(status) ? -WEXITSTATUS(status) : -EPERM;
	result = ask(pid, bp_type);
	kill(pid, SIGKILL);
	waitpid(pid, NULL, 0);
	return result;
}
