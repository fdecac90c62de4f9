// SPDX-License-Identifier: GPL-2.0-only
/* In the kernel's records too, threads share their maps, a fork copies them and an exec ends them. */
/* ABI: comm task PERF_RECORD_COMM PERF_RECORD_FORK PERF_RECORD_EXIT */
#include "maps/fixture.h"

TEST_F(recorded, threads_share)
{
	struct child threads[3];

	for_each_item(thread, threads)
		ASSERT_OK(child_thread(thread));
	EXPECT_PAGES(self->pid, threads[2].pid,
		     MAP_IN(&threads[0], NULL, 2, PROT_READ, self->file, 5), 2);
	for_each_item(thread, threads)
		EXPECT_EQ(THREAD(self->pid, self->pid)->maps, THREAD(self->pid, thread->pid)->maps);
	EXPECT_EQ(4, THREAD(self->pid, self->pid)->maps->refs);

	for (int left = 3; left; left--) {
		ASSERT_OK(child_finish(&threads[left - 1]));
		EXPECT_EQ(NULL, THREAD(self->pid, threads[left - 1].pid));
		EXPECT_EQ(left, THREAD(self->pid, self->pid)->maps->refs);
	}
}

TEST_F(recorded, fork_copies)
{
	char *start = MAP(NULL, 4, PROT_READ, self->file);
	struct child child;

	ASSERT_OK(child_fork(&child));
	MAP(start, 1, PROT_NONE, -1);
	MAP_IN(&child, start + 3 * self->page, 1, PROT_READ, self->file, 9);
	EXPECT_PAGES(self->pid, self->pid, start, 4);
	EXPECT_PAGES(child.pid, child.pid, start, 4);
	ASSERT_OK(child_finish(&child));
	EXPECT_EQ(NULL, THREAD(child.pid, child.pid));
}

static int fork_step(void *child)
{
	return child_fork(child);
}

TEST_F(recorded, fork_from_a_thread_copies)
{
	char *start = MAP(NULL, 4, PROT_READ, self->file);
	struct child thread, child;

	ASSERT_OK(child_thread(&thread));
	ASSERT_OK(child_call(&thread, fork_step, &child, sizeof(child)));
	EXPECT_PAGES(child.pid, child.pid, start, 4);
	EXPECT_EQ(1, THREAD(child.pid, child.pid)->maps->refs);
}

TEST_F(recorded, exec_starts_afresh)
{
	struct child child;

	MAP(NULL, 4, PROT_READ, self->file);
	ASSERT_OK(child_fork(&child));
	ASSERT_OK(child_exec(&child));
	EXPECT_WHOLE_PROCESS(child.pid);
	for_each_map(map, THREAD(child.pid, child.pid)->maps)
		EXPECT_THAT(!strstr(map->path, "memfd:file"), "%s outlived the exec", map->path);
}

TEST_F(recorded, leader_exits_first)
{
	char *start = MAP(NULL, 4, PROT_READ, self->file);
	struct child child;
	pid_t leader;

	ASSERT_OK(child_fork(&child));
	leader = child.pid;
	ASSERT_OK(child_hand_over(&child));
	MAP_IN(&child, start, 1, PROT_NONE, -1);
	EXPECT_EQ(NULL, THREAD(leader, leader));
	EXPECT_PAGES(leader, child.pid, start, 4);
}

TEST_F(recorded, exec_in_a_second_thread)
{
	struct child child;
	pid_t leader, second;

	ASSERT_OK(child_fork(&child));
	leader = child.pid;
	ASSERT_OK(child_hand_over(&child));
	second = child.pid;
	ASSERT_OK(child_exec(&child));
	EXPECT_EQ(NULL, THREAD(leader, second));
	EXPECT_WHOLE_PROCESS(leader);
}

TEST_F(recorded, name_passes_to_children)
{
	struct child child;

	ASSERT_OK(ERRNO(prctl(PR_SET_NAME, "parent")));
	ASSERT_OK(child_fork(&child));
	ASSERT_OK(ERRNO(prctl(PR_SET_NAME, "renamed")));
	ASSERT_NE(NULL, THREAD(child.pid, child.pid));
	EXPECT_STREQ("parent", THREAD(child.pid, child.pid)->comm);
	EXPECT_STREQ("renamed", THREAD(self->pid, self->pid)->comm);
}

TEST_F(recorded, records_continue_where_proc_ends)
{
	struct child thread, child;

	ASSERT_OK(child_thread(&thread));
	THREAD(self->pid, self->pid);
	ASSERT_OK(machine_read_process(&self->recorder.machine, self->pid));
	EXPECT_EQ(2, THREAD(self->pid, thread.pid)->maps->refs);
	MAP_IN(&thread, NULL, 2, PROT_READ, self->file, 1);
	ASSERT_OK(child_fork(&child));
	EXPECT_WHOLE_PROCESS(child.pid);
}

TEST_HARNESS_MAIN
