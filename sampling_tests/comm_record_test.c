// SPDX-License-Identifier: GPL-2.0-only
/*
 * A COMM record gives a task's new name, and says whether an exec gave it.
 *
 * Samples carry only a pid, so these records are how a profile names its tasks. The kernel's
 * tools/perf/tests/perf-record.c also checks the COMM record of an exec.
 */
/* ABI: comm PERF_RECORD_COMM sample_id_all */
/* ABI default: comm_exec */
#include "harness/lib/test.h"
#include "harness/lib/recording.h"

#define TASK_COMM_LEN 16 /* with the final NUL; see PR_SET_NAME in prctl(2) */

static struct event names_of(pid_t pid)
{
	struct event event = side_band();

	event.attr.comm = event.attr.comm_exec = 1;
	event.pid = pid;
	return event;
}

/* A name is padded with NULs to whole words. The decoder refuses any padding but the least. */
TEST(names_of_every_length)
{
	struct recording recording;
	char name[TASK_COMM_LEN] = "";

	start_recording(&recording, names_of(0));
	for (size_t length = 0; length < sizeof(name); length++) {
		memset(name, 'a' + (int)length, length);
		ASSERT_OK(rename_self(name));
		EXPECT_STREQ(name, NEXT_RECORD(&recording.ring, COMM).comm.name);
	}
	EXPECT_NO_RECORD(&recording.ring);
}

/* A name belongs to a thread, and not to its process. */
TEST(thread_renames_itself)
{
	char name[] = "worker";
	struct recording recording;
	struct record record;
	struct child thread;

	stay_on_cpu();
	ASSERT_OK(child_thread(&thread));
	start_recording(&recording, names_of(thread.pid));
	ASSERT_OK(child_call(&thread, rename_self, name, sizeof(name)));
	record = NEXT_RECORD(&recording.ring, COMM);
	EXPECT_EQ(0, record.header.misc);
	EXPECT_EQ(getpid(), record.comm.pid);
	EXPECT_EQ(thread.pid, record.comm.tid);
	EXPECT_STREQ(name, record.comm.name);
	EXPECT_IDENTITY(&recording, &record, getpid(), thread.pid);
}

/*
 * One thread can rename another through /proc. The record goes to the events of the one that does
 * it, and what sample_id_all appends always describes the running task.
 */
TEST(body_names_the_renamed_thread_and_the_trailer_the_writer)
{
	struct recording recording;
	struct record record;
	struct child thread;

	stay_on_cpu();
	ASSERT_OK(child_thread(&thread));
	start_recording(&recording, names_of(0));
	ASSERT_EQ(0, pthread_setname_np(thread.thread, "other"));
	record = NEXT_RECORD(&recording.ring, COMM);
	EXPECT_EQ(thread.pid, record.comm.tid);
	EXPECT_STREQ("other", record.comm.name);
	EXPECT_IDENTITY(&recording, &record, getpid(), getpid());
}

static void expect_exec(struct recording *recording, struct child *child)
{
	struct record record;

	ASSERT_OK(child_exec(child));
	record = NEXT_RECORD(&recording->ring, COMM);
	EXPECT_EQ(PERF_RECORD_MISC_COMM_EXEC, record.header.misc);
	EXPECT_EQ(child->pid, record.comm.pid);
	EXPECT_EQ(child->pid, record.comm.tid);
	EXPECT_STREQ("exe", record.comm.name); /* child_exec() goes through /proc */
	EXPECT_IDENTITY(recording, &record, child->pid, child->pid);
	EXPECT_NO_RECORD(&recording->ring);
}

/* After an exec a tool must forget the process's mappings, and after a mere rename it must not. */
TEST(exec_is_marked)
{
	struct recording recording;
	struct child child;

	stay_on_cpu();
	ASSERT_OK(child_fork(&child));
	start_recording(&recording, names_of(child.pid));
	expect_exec(&recording, &child);
}

/*
 * The kernel enables the event before it sets the new name. Else "perf record COMMAND" would not
 * learn the name of its command. The mark comes even without comm_exec.
 */
TEST(exec_that_enables_the_event_is_recorded)
{
	struct recording recording = { .event = side_band(), .since = record_clock() };
	struct child child;

	stay_on_cpu();
	ASSERT_OK(child_fork(&child));
	recording.event.pid = child.pid;
	recording.event.attr.comm = recording.event.attr.enable_on_exec = 1;
	ASSERT_RECORDING(&recording.event, &recording.ring, 1);
	recording.id = ID(&recording.event);
	expect_exec(&recording, &child);
}

TEST_HARNESS_MAIN
