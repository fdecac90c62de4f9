// SPDX-License-Identifier: GPL-2.0-only
/*
 * An MMAP2 record names one thread, and the kernel writes none for what a new task inherits. So
 * FORK, COMM and EXIT records must tell a profiler that threads share their maps, that a fork
 * copies them and that an exec ends them.
 *
 * The kernel's tools/perf/tests/mmap-thread-lookup.c checks the first, on records made from /proc.
 */
/* ABI: comm PERF_RECORD_COMM PERF_RECORD_FORK PERF_RECORD_EXIT */
/* ABI default: task */
#include "maps/support/fixture.h"

/* A FORK record is that of a thread if its pid and ppid are the same. */
TEST_F(recorded, threads_share)
{
	struct child threads[3];
	char *start;

	for_each_item(thread, threads)
		ASSERT_OK(child_thread(thread));
	start = MAP_IN(&threads[0], .pages = 2, .prot = PROT_READ, .fd = self->file,
		       .first_page = 5);
	EXPECT_PAGES(self->pid, threads[2].pid, start, 2);
	for_each_item(thread, threads)
		EXPECT_EQ(THREAD(self->pid, self->pid)->maps, THREAD(self->pid, thread->pid)->maps);
	EXPECT_EQ(1 + ARRAY_SIZE(threads), THREAD(self->pid, self->pid)->maps->refs);

	for (int left = ARRAY_SIZE(threads); left; left--) {
		ASSERT_OK(child_finish(&threads[left - 1]));
		EXPECT_EQ(NULL, THREAD(self->pid, threads[left - 1].pid));
		EXPECT_EQ(left, THREAD(self->pid, self->pid)->maps->refs);
	}
}

/* After the fork, each process replaces another page, and the other must not get it. */
TEST_F(recorded, fork_copies)
{
	char *start = MAP(.pages = 4, .prot = PROT_READ, .fd = self->file);
	struct child child;

	ASSERT_OK(child_fork(&child));
	MAP(.address = start, .pages = 1, .prot = PROT_NONE, .fd = NO_FILE);
	MAP_IN(&child, .address = start + 3 * self->page, .pages = 1, .prot = PROT_READ,
	       .fd = self->file, .first_page = 9);
	EXPECT_PAGES(self->pid, self->pid, start, 4);
	EXPECT_PAGES(child.pid, child.pid, start, 4);
	ASSERT_OK(child_finish(&child));
	EXPECT_EQ(NULL, THREAD(child.pid, child.pid));
}

static int fork_step(void *child)
{
	return child_fork(child);
}

/* The record's ptid is then the thread, but its ppid must still be the process. */
TEST_F(recorded, fork_from_a_thread_copies)
{
	char *start = MAP(.pages = 4, .prot = PROT_READ, .fd = self->file);
	struct child thread, child;

	ASSERT_OK(child_thread(&thread));
	ASSERT_OK(child_call(&thread, fork_step, &child, sizeof(child)));
	EXPECT_PAGES(child.pid, child.pid, start, 4);
	EXPECT_EQ(1, THREAD(child.pid, child.pid)->maps->refs);
}

/*
 * The COMM record of an exec must be marked as one, and come before the records of the new program.
 */
TEST_F(recorded, exec_starts_afresh)
{
	struct child child;

	MAP(.pages = 4, .prot = PROT_READ, .fd = self->file);
	ASSERT_OK(child_fork(&child));
	ASSERT_OK(child_exec(&child));
	EXPECT_WHOLE_PROCESS(child.pid);
	for_each_map(map, THREAD(child.pid, child.pid)->maps)
		EXPECT_THAT(strcmp(map->path, FILE_PATH), "%s outlived the exec", map->path);
}

/* The leader's EXIT record ends that thread alone. Later records still have its id as their pid. */
TEST_F(recorded, leader_exits_first)
{
	char *start = MAP(.pages = 4, .prot = PROT_READ, .fd = self->file);
	struct child child;
	pid_t leader;

	ASSERT_OK(child_fork(&child));
	leader = child.pid;
	ASSERT_OK(child_hand_over(&child));
	MAP_IN(&child, .address = start, .pages = 1, .prot = PROT_NONE, .fd = NO_FILE);
	EXPECT_EQ(NULL, THREAD(leader, leader));
	EXPECT_PAGES(leader, child.pid, start, 4);
}

/* The thread takes the leader's id in de_thread(), and its own id goes without an EXIT record. */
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

/* A FORK record has no name. The child has that of the last COMM record before it. */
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

/*
 * A profiler that attaches to a running process reads /proc once, and must miss nothing after that.
 */
TEST_F(recorded, records_continue_where_proc_ends)
{
	struct child thread, child;

	ASSERT_OK(child_thread(&thread));
	recorder_apply(&self->recorder);
	ASSERT_OK(thread_table_read_process(&self->recorder.threads, self->pid));
	EXPECT_EQ(2, THREAD(self->pid, thread.pid)->maps->refs);
	MAP_IN(&thread, .pages = 2, .prot = PROT_READ, .fd = self->file, .first_page = 1);
	ASSERT_OK(child_fork(&child));
	EXPECT_WHOLE_PROCESS(child.pid);
}

TEST_HARNESS_MAIN
