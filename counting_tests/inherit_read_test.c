// SPDX-License-Identifier: GPL-2.0-only
/* A read of an inherited event sums the counts and the times of all copies, living or dead. */
/* ABI: inherit read_format PERF_FORMAT_ID PERF_FORMAT_LOST PERF_FORMAT_GROUP */
/* ABI: PERF_FORMAT_TOTAL_TIME_ENABLED PERF_FORMAT_TOTAL_TIME_RUNNING */
#include "harness/lib/test.h"

#include "harness/lib/timing.h"

TABLE_FIXTURE(family, u64 group; int dead;);
VARIANT(family, living, 0, 0);
VARIANT(family, one_dead, 0, 1);
VARIANT(family, both_dead, 0, 2);
VARIANT(family, group_living, PERF_FORMAT_GROUP, 0);
VARIANT(family, group_one_dead, PERF_FORMAT_GROUP, 1);
VARIANT(family, group_both_dead, PERF_FORMAT_GROUP, 2);

/* All on one CPU, so that their times add up to no more than the time that passed. */
static void start_family(struct event pair[2], struct child children[2], struct event event)
{
	event.cpu = stay_on_cpu();
	pair[0] = inherited(event);
	pair[1] = enabled(pair[0]);
	ASSERT_OPEN(&pair[0], NO_GROUP);
	ASSERT_OPEN(&pair[1], pair[0].fd);
	for (int i = 0; i < 2; i++)
		ASSERT_OK(child_fork(&children[i]));
}

static void bury(struct child *children, int dead)
{
	for (int i = 0; i < dead; i++)
		ASSERT_OK(child_finish(&children[i]));
}

/* Member @i of the pair, read with its group or alone. */
static struct count member(const struct event pair[2], int i)
{
	return COUNTS(&pair[i]).member[pair->attr.read_format & PERF_FORMAT_GROUP ? i : 0];
}

TEST_F(family, counts_add_up_under_the_parents_ids)
{
	struct event pair[2], event = require_workload(WORKLOAD_FAULT);
	struct child children[2];

	event.attr.read_format = variant->group | BOTH_TIMES | PERF_FORMAT_ID | PERF_FORMAT_LOST;
	start_family(pair, children, event);
	ENABLE(&pair[0]);
	ASSERT_OK(workload_run(WORKLOAD_FAULT, 1));
	ASSERT_OK(child_run(&children[0], WORKLOAD_FAULT, 2));
	DISABLE(&pair[1]);
	ASSERT_OK(child_run(&children[1], WORKLOAD_FAULT, 4));
	DISABLE(&pair[0]);
	bury(children, variant->dead);
	for (int i = 0; i < 2; i++) {
		EXPECT_EQ(i ? 3 : 7, member(pair, i).value);
		EXPECT_EQ(ID(&pair[i]), member(pair, i).id);
		EXPECT_EQ(0, member(pair, i).lost);
	}
}

TEST_F(family, times_add_up)
{
	struct event pair[2], event = timed_event(PERF_COUNT_SW_TASK_CLOCK);
	struct child children[2];
	u64 start, worked, time;

	event.attr.read_format |= variant->group;
	start_family(pair, children, event);
	start = wall_ns();
	ENABLE(&pair[0]);
	worked = work_on_cpu() + child_work_on_cpu(&children[0]) + child_work_on_cpu(&children[1]);
	EXPECT_RAN_SINCE(worked, start, &pair[0]);
	DISABLE(&pair[0]);
	time = EXPECT_RAN_SINCE(worked, start, &pair[0]);
	EXPECT_TIME(worked, wall_ns() - start, member(pair, 1).value);

	bury(children, variant->dead);
	for (int i = 0; i < 2; i++) {
		EXPECT_EQ(time, COUNTS(&pair[i]).time_enabled);
		EXPECT_EQ(time, COUNTS(&pair[i]).time_running);
	}
}

TEST_F(family, lost_samples_add_up)
{
	struct event pair[2], event = sampling(require_workload(WORKLOAD_FAULT), PERF_SAMPLE_IP);
	struct child children[2];
	struct ring rings[2];

	forbid_context_swap();
	event.attr.read_format = variant->group | PERF_FORMAT_LOST;
	start_family(pair, children, event);
	for (int i = 0; i < 2; i++) {
		ASSERT_OK(ring_map(&rings[i], &pair[i], 1, RING_CONSUME));
		ASSERT_OK(event_pause_output(&pair[i], 1));
	}
	ENABLE(&pair[0]);
	ASSERT_OK(workload_run(WORKLOAD_FAULT, 1));
	ASSERT_OK(child_run(&children[0], WORKLOAD_FAULT, 2));
	DISABLE(&pair[1]);
	ASSERT_OK(child_run(&children[1], WORKLOAD_FAULT, 4));
	DISABLE(&pair[0]);
	bury(children, variant->dead);
	for (int i = 0; i < 2; i++) {
		bool copy_in_group_read = variant->group && variant->dead < 2;
		int hits = i ? 3 : 7;

		EXPECT_EQ(hits, member(pair, i).value);
		EXPECT_EQ(0, ring_head(&rings[i]));
		EXPECT_EQ_OR_DEFECT(hits, member(pair, i).lost,
				    copy_in_group_read ? DEFECT_GROUP_LOST_COUNT : NO_DEFECT, 0);
	}
}

TEST_HARNESS_MAIN
