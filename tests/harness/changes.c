// SPDX-License-Identifier: GPL-2.0-only
/*
 * For tests/runner/undo_test.sh. Each case changes the machine, names what it made in the file
 * $CASE_DIR/CASE.made, and stays until it is ended.
 */
#include "harness/lib/cgroup.h"
#include "harness/lib/test.h"
#include "harness/scratch.h"

#define CHATTER_US 20000

static void announce_and_stay(const char *kind, const char *name)
{
	char path[PATH_MAX];

	snprintf(path, sizeof(path), "%s/%s.made", getenv("CASE_DIR"), kind);
	ASSERT_LT(0, dprintf((int)MUST(ERRNO(creat(path, 0600))), "%s\n", name));
	if (getenv("CHANGES_RETURN"))
		return;
	/* A writer is the first to learn that the reader has gone. */
	while (getenv("CHANGES_CHATTER")) {
		TH_LOG("still here");
		usleep(CHATTER_US);
	}
	pause();
}

TEST(folder)
{
	const char *folder = scratch_dir();

	ASSERT_OK(ERRNO(chdir(folder)));
	ASSERT_OK(ERRNO(creat("file", 0600)));
	announce_and_stay("folder", folder);
}

/* It cannot be removed before the one inside it, nor that before the case is gone. */
TEST(cgroup)
{
	struct cgroup outer = cgroup_make(NULL), inner = cgroup_make(&outer);

	cgroup_enter(&inner, 0);
	EXPECT_NE(outer.id, inner.id);
	announce_and_stay("cgroup", strrchr(outer.path, '/') + 1);
}

static int uprobe_command(const char *text)
{
	int root = tracefs_open();
	int file = root < 0 ? root : (int)ERRNO(openat(root, "uprobe_events", O_WRONLY | O_APPEND));

	return file < 0 ? file : (int)ERRNO(write(file, text, strlen(text)));
}

static int remove_probe(void *command)
{
	int err = uprobe_command(command);

	return err > 0 || err == -ENOENT ? 0 : err;
}

/* It cannot be removed while its event is open. */
TEST(probe)
{
	char name[32], command[128];
	struct event event;

	REQUIRE(uprobe_command("\n") > 0, "needs to write to tracefs's uprobe_events");
	require_copies(WORKLOAD_UPROBE, 1);
	ASSERT_OK(workload_event(&event, WORKLOAD_UPROBE));
	snprintf(name, sizeof(name), "undo_%d", getpid());
	snprintf(command, sizeof(command), "-:uprobes/%s", name);
	undo_after_case(remove_probe, command, sizeof(command));
	snprintf(command, sizeof(command), "p:uprobes/%s /proc/self/exe:%#llx", name,
		 (unsigned long long)event.attr.probe_offset);
	ASSERT_OK(uprobe_command(command));
	ASSERT_OK(tracepoint_event(&event, "uprobes", name));
	ASSERT_OPEN(&event, NO_GROUP);
	announce_and_stay("probe", name);
}

TEST(sysctl)
{
	ASSERT_OK(try_kernel_sysctl("perf_event_mlock_kb", 4242));
	announce_and_stay("sysctl", "4242");
}

TEST(cpu)
{
	ASSERT_OK(change_setting("/sys/devices/system/cpu/cpu1/online", "0"));
	announce_and_stay("cpu", "cpu1");
}

TEST_HARNESS_MAIN
