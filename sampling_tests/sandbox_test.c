// SPDX-License-Identifier: GPL-2.0-only
/*
 * A task that confines itself keeps its events, and those of its supervisor, also across an exec.
 *
 * sio2jail enables a counter at the exec of a confined program, and kills that at the first SIGIO:
 * its PerfListener.cc. A container's filter can refuse perf_event_open(): containerd's issue 8122.
 */
/* ABI: enable_on_exec PERF_FLAG_FD_NO_GROUP */
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "harness/lib/test.h"
#include "sampling_tests/signal_queue.h"

#define BUDGET 9

static int drop_capabilities(void *unused)
{
	drop_privilege(0);
	return 0;
}

static int forbid_dumps(void *unused)
{
	return (int)ERRNO(prctl(PR_SET_DUMPABLE, 0));
}

static int enter_user_namespace(void *unused)
{
	prefault_unlock_stack(); /* CAP_IPC_LOCK does not count in there */
	return (int)ERRNO(unshare(CLONE_NEWUSER));
}

static int filter_the_open(void *unused)
{
	struct sock_filter code[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_perf_event_open, 1, 0),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
	};
	struct sock_fprog program = { ARRAY_SIZE(code), code };

	ASSERT_OK(ERRNO(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)));
	return (int)ERRNO(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program));
}

TABLE_FIXTURE(sandbox, child_fn confine; const char *needs;);
VARIANT(sandbox, no_capabilities, .confine = drop_capabilities);
VARIANT(sandbox, not_dumpable, .confine = forbid_dumps);
VARIANT(sandbox, user_namespace, .confine = enter_user_namespace,
	.needs = "CONFIG_USER_NS, and the right to make a user namespace");
VARIANT(sandbox, seccomp, .confine = filter_the_open, .needs = "CONFIG_SECCOMP_FILTER");

/* @err is that of the confinement, which is not the call under test. */
static void require_confined(int err, const char *needs)
{
	REQUIRE(!needs || (err != -EINVAL && err != -EPERM && err != -EACCES && err != -ENOSPC),
		"needs %s", needs);
	ASSERT_OK(err);
}

/* Permission is checked at the open. Neither an ioctl, a mapping nor a fork checks it again. */
TEST_F(sandbox, own_event_goes_on)
{
	struct event event = inherited(sampling(require_workload(WORKLOAD_FAULT), 0));
	struct child child;
	struct ring ring;

	event.cpu = stay_on_cpu();
	ASSERT_OPEN(&event, NO_GROUP);
	require_confined(variant->confine(NULL), variant->needs);
	ASSERT_OK(ring_map_prefaulted(&ring, &event, 1, RING_CONSUME));
	ASSERT_OK(child_fork(&child));
	ENABLE(&event);
	ASSERT_OK(workload_run(WORKLOAD_FAULT, 3));
	ASSERT_OK(child_run(&child, WORKLOAD_FAULT, 4));
	EXPECT_COUNT(3 + 4, &event);
	EXPECT_RECORDS(3 + 4, &ring, SAMPLE);
}

TEST_F(sandbox, supervisor_enforces_a_budget)
{
	struct event event = require_workload(WORKLOAD_FAULT);
	struct child child;

	ASSERT_OK(child_fork(&child));
	event.pid = child.pid;
	event.flags = PERF_FLAG_FD_NO_GROUP;
	event.attr.enable_on_exec = 1;
	event.attr.sample_period = 1ULL << 40;
	ASSERT_OPEN(&event, NO_GROUP);
	signal_on_overflow(&event, SIGIO);
	require_confined(child_call(&child, variant->confine, NULL, 0), variant->needs);
	EXPECT_COUNT(0, &event);
	/* The new program gains no privilege, so begin_new_exec() must not end the event. */
	ASSERT_OK(child_exec(&child));
	EXPECT_LT(0, COUNT(&event));

	/* The faults of its start are not exact, so the budget begins here. */
	DISABLE(&event);
	ASSERT_OK(event_reset(&event));
	ASSERT_OK(child_run(&child, WORKLOAD_FAULT, 1));
	ASSERT_OK(event_set_period(&event, BUDGET));
	ENABLE(&event);
	ASSERT_OK(child_run(&child, WORKLOAD_FAULT, BUDGET - 1));
	EXPECT_FALSE(signal_pending(SIGIO));
	ASSERT_OK(child_run(&child, WORKLOAD_FAULT, 1));
	next_signal(SIGIO);

	ASSERT_OK(ERRNO(kill(child.pid, SIGKILL)));
	ASSERT_OK(ERRNO(waitpid(child.pid, NULL, 0)));
	EXPECT_COUNT(BUDGET, &event);
}

TEST_HARNESS_MAIN
