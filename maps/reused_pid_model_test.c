// SPDX-License-Identifier: GPL-2.0-only
/* An id that comes back belongs to a new task, even if the old one's EXIT record was lost. */
#include "harness/lib/test.h"
#include "maps/thread_table.h"

/* Every mapping is here, so it replaces the one before. */
#define ADDRESS 0x1000

FIXTURE(machine)
{
	struct thread_table threads;
};

#define APPLY(kind, ...)              \
	ASSERT_OK(thread_table_apply( \
		&self->threads,       \
		&(struct record){ .header.type = PERF_RECORD_##kind, __VA_ARGS__ }))
#define FORK(process, thread, parent) \
	APPLY(FORK, .task = { .pid = process, .tid = thread, .ppid = parent, .ptid = parent })
#define MMAP(process, thread, name)             \
	APPLY(MMAP2, .mmap = { .pid = process,  \
			       .tid = thread,   \
			       .addr = ADDRESS, \
			       .len = 1,        \
			       .filename = name })

static const char *file_of(struct thread_table *table, pid_t pid, pid_t tid)
{
	struct thread *thread = thread_table_find(table, pid, tid);
	const struct map *map = thread ? maps_find(thread->maps, ADDRESS) : NULL;
	const char *path = map ? map->path : thread ? "no map" : "no thread";

	thread_put(thread);
	return path;
}

#define EXPECT_FILE(path, pid, tid) EXPECT_STREQ(path, file_of(&self->threads, pid, tid))

/* Process 1 maps /parent. Its child 10 maps /old, and has a second thread, 11. */
FIXTURE_SETUP(machine)
{
	MMAP(1, 1, "/parent");
	FORK(10, 10, 1);
	FORK(10, 11, 10);
	MMAP(10, 11, "/old");
}

FIXTURE_TEARDOWN(machine)
{
	thread_table_clear(&self->threads);
	EXPECT_NO_LEAK();
}

/* All of the old process goes, but for a thread that somebody holds. */
TEST_F(machine, pid_of_a_process)
{
	struct thread *held = thread_table_find(&self->threads, 10, 10);

	FORK(10, 10, 1);
	EXPECT_FILE("/parent", 10, 10);
	EXPECT_FILE("no thread", 10, 11);
	EXPECT_STREQ("/old", maps_find(held->maps, ADDRESS)->path);
	thread_put(held);
}

TEST_F(machine, thread_id_as_a_pid)
{
	FORK(11, 11, 1);
	EXPECT_FILE("/parent", 11, 11);
	EXPECT_FILE("no thread", 10, 11);
	EXPECT_FILE("/old", 10, 10);
}

TEST_F(machine, thread_id_in_another_process)
{
	FORK(1, 11, 1);
	EXPECT_FILE("/parent", 1, 11);
	EXPECT_EQ(3, self->threads.nr_threads);
}

/* The maps outlast the leader, but not the last thread. */
TEST_F(machine, pid_after_the_last_exit)
{
	APPLY(EXIT, .task = { .pid = 10, .tid = 10 });
	MMAP(10, 12, "/later");
	EXPECT_FILE("no thread", 10, 10);
	EXPECT_FILE("/later", 10, 11);
	APPLY(EXIT, .task = { .pid = 10, .tid = 11 });
	APPLY(EXIT, .task = { .pid = 10, .tid = 12 });
	APPLY(COMM, .comm = { .pid = 10, .tid = 10, .name = "new" });
	EXPECT_FILE("no map", 10, 10);
}

TEST_HARNESS_MAIN
