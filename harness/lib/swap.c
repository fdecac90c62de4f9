// SPDX-License-Identifier: GPL-2.0-only
/* Brings about the swap of contexts that placement.h describes. */
#include <sys/prctl.h>
#include <unistd.h>

#include "harness/lib/placement.h"
#include "harness/lib/recording.h"

/* An idle CPU needs one. On a busy one, other tasks come between the two in most rounds. */
#define ROUNDS_MAX 300

/* A record's stream_id tells whether the original event wrote it, or a copy. */
static bool holds_a_copy(struct recording *witness)
{
	char name[16];

	ASSERT_OK(ERRNO(prctl(PR_GET_NAME, name)));
	ASSERT_OK(rename_self(name));
	return RECORD_FROM(witness, COMM, getpid()).sample.stream_id != witness->id;
}

/* The CPU goes from the caller straight to the child, and comes back by way of another task. */
static void switch_one_way(struct child *child)
{
	ASSERT_OK(child_run_when_asleep(child, WORKLOAD_FAULT, 0));
	usleep(1000);
	ASSERT_OK(child_await(child));
	ASSERT_OK(task_await_sleep(child->pid));
}

bool fork_and_swap_contexts(struct child *child)
{
	struct event names = inherited_on_cpu(side_band(), stay_on_cpu());
	struct recording witness;
	int rounds = 0;

	names.attr.comm = 1;
	start_recording(&witness, names);
	ASSERT_OK(child_fork(child));
	do
		switch_one_way(child);
	while (!holds_a_copy(&witness) && ++rounds < ROUNDS_MAX);
	forbid_context_swap();
	return holds_a_copy(&witness);
}
