// SPDX-License-Identifier: GPL-2.0-only
/*
 * A task that gets new namespaces is recorded with all of them, as /proc/PID/ns shows them.
 *
 * A namespace is known by the device and inode of its link there. From these a tool tells which
 * container a sample belongs to.
 */
/* ABI: namespaces PERF_RECORD_NAMESPACES */
#include <sched.h>
#include <sys/stat.h>

#include "harness/lib/test.h"
#include "harness/lib/recording.h"

/* In the order of a record's links, from linux/perf_event.h. */
static const char *const names[] = {
	[NET_NS_INDEX] = "net",	      [UTS_NS_INDEX] = "uts",	[IPC_NS_INDEX] = "ipc",
	[PID_NS_INDEX] = "pid",	      [USER_NS_INDEX] = "user", [MNT_NS_INDEX] = "mnt",
	[CGROUP_NS_INDEX] = "cgroup",
};

/* The event needs CAP_PERFMON or CAP_SYS_ADMIN, and making a namespace the latter. */
static struct event namespaces(void)
{
	struct event event = side_band();

	REQUIRE_CAPABILITY(CAP_SYS_ADMIN);
	event.attr.namespaces = 1;
	return event;
}

static void expect_namespaces(struct recording *recording, pid_t pid, pid_t tid)
{
	struct record record = NEXT_RECORD(&recording->ring, NAMESPACES);

	EXPECT_EQ(0, record.header.misc);
	EXPECT_EQ(pid, record.namespaces.pid);
	EXPECT_EQ(tid, record.namespaces.tid);
	/* A later kernel may add kinds at the end. */
	ASSERT_LE(ARRAY_SIZE(names), record.namespaces.nr);
	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		struct stat link = {}; /* stays 0 for a kind that the kernel lacks */
		char path[64];

		snprintf(path, sizeof(path), "/proc/%d/ns/%s", tid, names[i]);
		if (stat(path, &link))
			ASSERT_EQ(ENOENT, errno);
		EXPECT_EQ(link.st_dev, record.namespaces.links[i].dev);
		EXPECT_EQ(link.st_ino, record.namespaces.links[i].ino);
	}
	EXPECT_NO_RECORD(&recording->ring);
}

/* Every new task is recorded, even if it only shares its parent's namespaces. */
TEST(new_process)
{
	struct recording recording;
	struct child child;

	start_recording(&recording, namespaces());
	ASSERT_OK(child_fork(&child));
	expect_namespaces(&recording, child.pid, child.pid);
}

/* Namespaces belong to a thread, so each thread has a record of its own. */
TEST(new_thread)
{
	struct recording recording;
	struct child thread;

	start_recording(&recording, namespaces());
	ASSERT_OK(child_thread(&thread));
	expect_namespaces(&recording, getpid(), thread.pid);
}

/* These are the two ways in which a living task changes its namespaces. */
TEST(unshare_and_setns)
{
	struct recording recording;
	int first;

	REQUIRE(!access("/proc/self/ns/uts", F_OK), "needs CONFIG_UTS_NS");
	first = MUST(ERRNO(open("/proc/self/ns/uts", O_RDONLY)));
	start_recording(&recording, namespaces());
	ASSERT_OK(ERRNO(unshare(CLONE_NEWUTS)));
	expect_namespaces(&recording, getpid(), getpid());
	ASSERT_OK(ERRNO(setns(first, CLONE_NEWUTS)));
	expect_namespaces(&recording, getpid(), getpid());
}

TEST_HARNESS_MAIN
