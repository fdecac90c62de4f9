// SPDX-License-Identifier: GPL-2.0-only
/* Usage: deny_perf ERRNO COMMAND...; runs it under a filter that answers perf_event_open() so. */
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "pmu/abi.h"
#include "pmu/describe.h"

static int install(int error)
{
	struct sock_filter code[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_perf_event_open, 0, 1),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | error),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
	};
	struct sock_fprog program = { .len = ARRAY_SIZE(code), .filter = code };

	return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ||
	       prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program, 0, 0);
}

int main(int argc, char **argv)
{
	for (int error = 1; argc > 2 && error < 256; error++) {
		if (strcmp(errno_name(error), argv[1]) != 0)
			continue;
		if (!install(error))
			execvp(argv[2], argv + 2);
		perror("deny_perf");
		return 127;
	}
	fputs("Usage: deny_perf ERRNO COMMAND...\n", stderr);
	return 127;
}
