// SPDX-License-Identifier: GPL-2.0-only
#include "counting_tests/support/grandchild.h"
#include "harness/lib/timing.h"

/* Set in the child alone, where the steps run. */
static struct child grandchild;

static int fork_step(void *unused)
{
	return child_fork(&grandchild);
}

void grandchild_fork(struct child *child)
{
	ASSERT_OK(child_call(child, fork_step, NULL, 0));
}

struct run {
	enum workload workload;
	unsigned int hits;
};

static int run_step(void *data)
{
	const struct run *run = data;

	return child_run(&grandchild, run->workload, run->hits);
}

void grandchild_run(struct child *child, enum workload workload, unsigned int hits)
{
	struct run run = { workload, hits };

	ASSERT_OK(child_call(child, run_step, &run, sizeof(run)));
}

static int work_step(void *proven)
{
	*(u64 *)proven = child_work_on_cpu(&grandchild);
	return 0;
}

u64 grandchild_work_on_cpu(struct child *child)
{
	u64 proven = 0;

	ASSERT_OK(child_call(child, work_step, &proven, sizeof(proven)));
	return proven;
}

static int exec_step(void *unused)
{
	return child_exec(&grandchild) ?: grandchild.pid;
}

pid_t grandchild_exec(struct child *child)
{
	return MUST(child_call(child, exec_step, NULL, 0));
}

static int finish_step(void *unused)
{
	return child_finish(&grandchild);
}

void grandchild_finish(struct child *child)
{
	ASSERT_OK(child_call(child, finish_step, NULL, 0));
}
