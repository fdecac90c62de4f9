// SPDX-License-Identifier: GPL-2.0-only
/* FORK and EXIT name a task and its parent. They come with any record that describes tasks. */
/* ABI: task PERF_RECORD_FORK PERF_RECORD_EXIT comm mmap mmap_data */
#include "harness/lib/test.h"
#include "harness/lib/recording.h"

static struct event tasks(void)
{
	struct event event = side_band();

	event.attr.task = 1;
	return event;
}

static void expect_task(const struct recording *recording, struct record record, pid_t pid,
			pid_t tid, pid_t ppid, pid_t ptid)
{
	EXPECT_EQ(0, record.header.misc);
	EXPECT_EQ(pid, record.task.pid);
	EXPECT_EQ(tid, record.task.tid);
	EXPECT_EQ(ppid, record.task.ppid);
	EXPECT_EQ(ptid, record.task.ptid);
	EXPECT_BETWEEN(recording->since, record_clock(), record.task.time);
}

TABLE_FIXTURE(scope, bool cpu_wide;);
VARIANT(scope, task, false);
VARIANT(scope, cpu_wide, true);

static void record_tasks(struct recording *recording, bool cpu_wide, pid_t pid)
{
	struct event event = tasks();

	event.pid = pid;
	start_recording(recording, cpu_wide ? on_whole_cpu(event, stay_on_cpu()) : event);
}

TEST_F(scope, fork_of_a_thread)
{
	struct recording recording;
	struct child thread;

	record_tasks(&recording, variant->cpu_wide, 0);
	ASSERT_OK(child_thread(&thread));
	expect_task(&recording, RECORD_FROM(&recording, FORK, getpid()), getpid(), thread.pid,
		    getpid(), getpid());
}

static int fork_step(void *unused)
{
	return fork_and_reap();
}

TEST_F(scope, fork_by_a_thread)
{
	struct recording recording;
	struct child thread;
	pid_t pid;

	stay_on_cpu();
	ASSERT_OK(child_thread(&thread));
	record_tasks(&recording, variant->cpu_wide, thread.pid);
	pid = MUST(child_call(&thread, fork_step, NULL, 0));
	expect_task(&recording, RECORD_FROM(&recording, FORK, thread.pid), pid, pid, getpid(),
		    thread.pid);
}

static void expect_one_exit(bool cpu_wide, struct child *child, pid_t pid, pid_t parent)
{
	struct recording recording;
	struct record record;

	record_tasks(&recording, cpu_wide, child->pid);
	ASSERT_OK(child_finish(child));
	record = RECORD_FROM(&recording, EXIT, child->pid);
	expect_task(&recording, record, pid, child->pid, parent, parent);
	EXPECT_IDENTITY(&recording, &record, pid, child->pid);
	EXPECT_FALSE(take_from(&recording, PERF_RECORD_EXIT, child->pid, &record));
}

TEST_F(scope, exit_of_a_process)
{
	struct child child;

	stay_on_cpu();
	ASSERT_OK(child_fork(&child));
	expect_one_exit(variant->cpu_wide, &child, child.pid, getpid());
}

TEST_F(scope, exit_of_a_thread)
{
	struct child thread;

	stay_on_cpu();
	ASSERT_OK(child_thread(&thread));
	expect_one_exit(variant->cpu_wide, &thread, getpid(), getppid());
}

TEST(exit_of_a_child_needs_inherit)
{
	struct recording recording;

	start_recording(&recording, tasks());
	fork_and_reap();
	EXPECT_RECORDS(1, &recording.ring, FORK);
}

TABLE_FIXTURE(flag, struct perf_event_attr attr;);
VARIANT(flag, task, { .task = 1 });
VARIANT(flag, comm, { .comm = 1 });
VARIANT(flag, mmap, { .mmap = 1 });
VARIANT(flag, mmap_data, { .mmap_data = 1 });

TEST_F(flag, brings_fork_and_exit)
{
	struct event event = inherited_on_cpu(side_band(), stay_on_cpu());
	struct recording recording;
	pid_t pid;

	forbid_context_swap();
	event.attr.task = variant->attr.task;
	event.attr.comm = variant->attr.comm;
	event.attr.mmap = variant->attr.mmap;
	event.attr.mmap_data = variant->attr.mmap_data;
	start_recording(&recording, event);
	pid = fork_and_reap();
	expect_task(&recording, RECORD_FROM(&recording, FORK, getpid()), pid, pid, getpid(),
		    getpid());
	expect_task(&recording, RECORD_FROM(&recording, EXIT, pid), pid, pid, getpid(), getpid());
}

TEST_HARNESS_MAIN
