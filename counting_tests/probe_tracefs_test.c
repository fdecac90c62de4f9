// SPDX-License-Identifier: GPL-2.0-only
/*
 * A probe that is defined in tracefs is a tracepoint. Its events hold it from the first open to the
 * last close.
 */
/* ABI: type config */
#include "harness/process.h"
#include "harness/lib/test.h"
#include "pmu/uprobe.h"

RUN_ALONE;

#define NAME "perf_selftests/target"

/* The syntax is that of Documentation/trace/uprobetracer.rst. */
static int write_uprobe_events(const char *text)
{
	int root = tracefs_open(), file, err;

	if (root < 0)
		return root;
	file = (int)ERRNO(openat(root, "uprobe_events", O_WRONLY | O_APPEND | O_CLOEXEC));
	close(root);
	if (file < 0)
		return file;
	err = (int)ERRNO(write(file, text, strlen(text)));
	close(file);
	return err < 0 ? err : 0;
}

static int remove_probe(void *unused)
{
	int err = write_uprobe_events("-:" NAME);

	return err == -ENOENT ? 0 : err;
}

/* A second line with the same name adds a place to the same tracepoint. */
static void add_place(const struct event *uprobe)
{
	char text[128];

	snprintf(text, sizeof(text), "p:" NAME " /proc/self/exe:%#llx",
		 (unsigned long long)uprobe->attr.probe_offset);
	ASSERT_OK(write_uprobe_events(text));
}

/* Adds the probe to tracefs for the length of the case. Returns its event, not yet opened. */
static struct event define_probe(void)
{
	struct event event;

	require_own_machine();
	require_no_lockdown();
	require_copies(WORKLOAD_UPROBE, 1);
	ASSERT_OK(workload_event(&event, WORKLOAD_UPROBE));
	undo_after_case(remove_probe, "", 1);
	add_place(&event);
	ASSERT_OK(tracepoint_event(&event, "perf_selftests", "target"));
	return enabled(event);
}

/* Once the probe is removed, its id names no tracepoint. */
TEST(is_busy_until_the_last_close)
{
	struct event first = define_probe(), second = first;

	ASSERT_OPEN(&first, NO_GROUP);
	ASSERT_OPEN(&second, NO_GROUP);
	event_close(&first);
	EXPECT_ERROR(EBUSY, remove_probe(NULL));
	ASSERT_OK(workload_run(WORKLOAD_UPROBE, 3));
	EXPECT_COUNT(3, &second);
	event_close(&second);
	EXPECT_OK(remove_probe(NULL));
	EXPECT_REFUSED(EINVAL, second, NO_GROUP);
}

/* That close unregisters the probe and frees its buffers. The next open must set both up anew. */
TEST(counts_again_after_the_last_close)
{
	struct event event = define_probe();

	for (int hits = 2; hits <= 3; hits++) {
		ASSERT_OPEN(&event, NO_GROUP);
		ASSERT_OK(workload_run(WORKLOAD_UPROBE, hits));
		EXPECT_COUNT(hits, &event);
		event_close(&event);
	}
}

static int second_place(int number)
{
	return number + 1;
}

/* An event for one task plants the probe in that task alone, and must do so at every place. */
TEST(counts_at_each_of_its_places)
{
	int (*volatile call)(int number) = second_place;
	struct event event = define_probe(), second;

	ASSERT_OK(uprobe_event(&second, (void *)second_place, false));
	add_place(&second);
	ASSERT_OPEN(&event, NO_GROUP);
	ASSERT_OK(workload_run(WORKLOAD_UPROBE, 3));
	call(call(0));
	EXPECT_EQ_OR_DEFECT(3 + 2, COUNT(&event), DEFECT_UPROBE_SECOND_PLACE, 3);
}

TEST_HARNESS_MAIN
