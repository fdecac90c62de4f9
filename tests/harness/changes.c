// SPDX-License-Identifier: GPL-2.0-only
/*
 * For tests/runner/undo_test.sh. Each case changes the machine, names what it made in the file
 * $CASE_DIR/CASE.made, and stays until it is ended.
 */
#include "harness/lib/cgroup.h"
#include "harness/lib/named_uprobe.h"
#include "harness/lib/test.h"
#include "harness/process.h"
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

static const char *open_probe(void (*undo_later)(int (*)(void *), const void *, size_t),
			      struct event *event)
{
	static char name[32];

	REQUIRE(can_name_uprobes(), "needs to write to tracefs's uprobe_events");
	require_copies(WORKLOAD_UPROBE, 1);
	ASSERT_OK(workload_event(event, WORKLOAD_UPROBE));
	snprintf(name, sizeof(name), "undo_%d", getpid());
	undo_later(named_uprobe_undo, name, sizeof(name));
	ASSERT_OK(named_uprobe_add(name, event));
	ASSERT_OK(tracepoint_event(event, NAMED_UPROBE_SYSTEM, name));
	ASSERT_OPEN(event, NO_GROUP);
	return name;
}

/* It cannot be removed while its event is open. */
TEST(probe)
{
	struct event event;

	announce_and_stay("probe", open_probe(undo_after_case, &event));
}

/* Its event outlasts the case. */
TEST(held)
{
	struct event event;
	const char *name = open_probe(undo_after_binary, &event);

	hold_until_exit(event.fd);
	announce_and_stay("held", name);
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
