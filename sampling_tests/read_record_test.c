// SPDX-License-Identifier: GPL-2.0-only
/* With inherit_stat, a child's copy of an event writes its own final counts when it ends. */
/* ABI: inherit_stat PERF_RECORD_READ remove_on_exec */
#include "harness/lib/test.h"
#include "harness/lib/recording.h"

#define FORMAT                                                                              \
	(PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING | PERF_FORMAT_ID | \
	 PERF_FORMAT_LOST)

static struct event per_task(enum workload workload, bool until_exec)
{
	struct event event =
		inherited_on_cpu(identified(require_workload(workload)), stay_on_cpu());

	event.attr.inherit_stat = 1;
	event.attr.remove_on_exec = until_exec;
	event.attr.read_format = FORMAT;
	return event;
}

/* The event is enabled only for the hits, of which the child has 7. */
static void count_hits(struct recording *recording, struct child *child)
{
	ENABLE(&recording->event);
	ASSERT_OK(workload_run(WORKLOAD_FAULT, 2));
	ASSERT_OK(child_run(child, WORKLOAD_FAULT, 7));
	DISABLE(&recording->event);
}

static void count_a_child(struct recording *recording, struct event event, struct child *child)
{
	start_recording(recording, event);
	DISABLE(&recording->event);
	ASSERT_OK(child->is_thread ? child_thread(child) : child_fork(child));
	count_hits(recording, child);
}

static void expect_final(struct recording *recording, struct record record, pid_t pid, pid_t tid)
{
	struct counts *counts = &record.read.counts, total = COUNTS(&recording->event);

	EXPECT_EQ(0, record.header.misc);
	EXPECT_EQ(pid, record.read.pid);
	EXPECT_EQ(tid, record.read.tid);
	EXPECT_EQ(1, counts->nr);
	EXPECT_EQ(7, counts->member[0].value);
	EXPECT_EQ(recording->id, counts->member[0].id);
	EXPECT_EQ(0, counts->member[0].lost);
	EXPECT_BETWEEN(1, total.time_enabled - 1, counts->time_enabled);
	EXPECT_EQ(counts->time_enabled, counts->time_running);
	EXPECT_LT(recording->id, record.sample.stream_id);
	record.sample.stream_id = recording->id;
	EXPECT_IDENTITY(recording, &record, pid, tid);
	EXPECT_NO_RECORD(&recording->ring);
}

static void expect_record_at_exit(struct recording *recording, struct child *child,
				  enum defect defect)
{
	struct record record;
	bool came;

	ASSERT_OK(child_finish(child));
	EXPECT_COUNT(2 + 7, &recording->event);
	came = take_from(recording, PERF_RECORD_READ, child->pid, &record);
	EXPECT_OR_DEFECT(came, defect, !ring_head(&recording->ring), "no READ record");
	if (came)
		expect_final(recording, record, child->pid, child->pid);
}

TEST(at_exit)
{
	struct recording recording;
	struct child child = {};

	forbid_context_swap();
	count_a_child(&recording, per_task(WORKLOAD_FAULT, false), &child);
	expect_record_at_exit(&recording, &child, DEFECT_NO_READ_AT_EXIT);
}

/* The child then ends with the original event, and not with a copy. */
TEST(at_exit_after_a_context_swap)
{
	struct recording recording;
	struct child child;
	bool swapped;

	start_recording(&recording, per_task(WORKLOAD_FAULT, false));
	DISABLE(&recording.event);
	swapped = fork_and_swap_contexts(&child);
	count_hits(&recording, &child);
	expect_record_at_exit(&recording, &child,
			      swapped ? DEFECT_NO_READ_AFTER_SWAP : DEFECT_NO_READ_AT_EXIT);
}

TABLE_FIXTURE(shape, u64 group;);
VARIANT(shape, single, 0);
VARIANT(shape, group, PERF_FORMAT_GROUP);

TEST_F(shape, at_removal_by_exec)
{
	struct event event = per_task(WORKLOAD_FAULT, true);
	struct recording recording;
	struct child child = {};

	forbid_context_swap();
	event.attr.read_format |= variant->group;
	count_a_child(&recording, event, &child);
	ASSERT_OK(child_exec(&child));
	expect_final(&recording, NEXT_RECORD(&recording.ring, READ), child.pid, child.pid);
}

TEST(not_without_inherit_stat)
{
	struct event event = per_task(WORKLOAD_FAULT, true);
	struct recording recording;
	struct child child = {};

	forbid_context_swap();
	event.attr.inherit_stat = 0;
	count_a_child(&recording, event, &child);
	ASSERT_OK(child_exec(&child));
	EXPECT_NO_RECORD(&recording.ring);
	EXPECT_COUNT(9, &recording.event);
}

/* Both have nothing but copies, which they may swap at each switch between them. */
static int take_turns_with_a_child(void *unused)
{
	struct child child;
	int err = child_fork(&child);

	for (int turn = 0; turn < 5 && !err; turn++)
		err = workload_run(WORKLOAD_WATCHPOINT, 1U << turn) ?:
			      child_run(&child, WORKLOAD_WATCHPOINT, 100U + turn);
	return err ?: child_exec(&child) ?: child_finish(&child) ?: child.pid;
}

TEST(watchpoint_counts_stay_with_their_task_across_switches)
{
	struct recording recording;
	struct child child;
	pid_t grandchild;

	forbid_context_swap();
	start_recording(&recording, per_task(WORKLOAD_WATCHPOINT, true));
	ASSERT_OK(child_fork(&child));
	grandchild = MUST(child_call(&child, take_turns_with_a_child, NULL, 0));
	ASSERT_OK(child_exec(&child));
	EXPECT_EQ(510, RECORD_FROM(&recording, READ, grandchild).read.counts.member[0].value);
	EXPECT_EQ(31, RECORD_FROM(&recording, READ, child.pid).read.counts.member[0].value);
}

TEST_HARNESS_MAIN
