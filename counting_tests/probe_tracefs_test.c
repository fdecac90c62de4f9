// SPDX-License-Identifier: GPL-2.0-only
/*
 * A probe that is defined in tracefs is a tracepoint. Its events hold it from the first open to the
 * last close.
 */
/* ABI: type config */
#include "harness/process.h"
#include "harness/lib/named_uprobe.h"
#include "harness/lib/test.h"
#include "pmu/uprobe.h"

RUN_ALONE;

#define NAME "target"

/* Adds the probe to tracefs for the length of the case. Returns its event, not yet opened. */
static struct event define_probe(void)
{
	struct event event;

	require_own_machine();
	require_no_lockdown();
	require_copies(WORKLOAD_UPROBE, 1);
	ASSERT_OK(workload_event(&event, WORKLOAD_UPROBE));
	undo_after_case(named_uprobe_undo, NAME, sizeof(NAME));
	ASSERT_OK(named_uprobe_add(NAME, &event));
	ASSERT_OK(tracepoint_event(&event, NAMED_UPROBE_SYSTEM, NAME));
	return enabled(event);
}

/* Once the probe is removed, its id names no tracepoint. */
TEST(is_busy_until_the_last_close)
{
	struct event first = define_probe(), second = first;

	ASSERT_OPEN(&first, NO_GROUP);
	ASSERT_OPEN(&second, NO_GROUP);
	event_close(&first);
	EXPECT_ERROR(EBUSY, named_uprobe_remove(NAME));
	ASSERT_OK(workload_run(WORKLOAD_UPROBE, 3));
	EXPECT_COUNT(3, &second);
	event_close(&second);
	EXPECT_OK(named_uprobe_remove(NAME));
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
	ASSERT_OK(named_uprobe_add(NAME, &second));
	ASSERT_OPEN(&event, NO_GROUP);
	ASSERT_OK(workload_run(WORKLOAD_UPROBE, 3));
	call(call(0));
	EXPECT_EQ_OR_DEFECT(3 + 2, COUNT(&event), DEFECT_UPROBE_SECOND_PLACE, 3);
}

TEST_HARNESS_MAIN
