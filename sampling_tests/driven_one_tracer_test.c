// SPDX-License-Identifier: GPL-2.0-only
/*
 * A CPU has one trace unit, so the core refuses an event that could ever need it at the same time as
 * another. A trace cannot be multiplexed: one with gaps is of no use.
 *
 * These cases also run on Intel PT.
 */
#include "harness/lib/test.h"
#include "harness/lib/recording.h"
#include "sampling_tests/support/trace.h"

RUN_ALONE;

/* @second is refused for just as long as @first is open. */
static void expect_conflict(struct event first, struct event second)
{
	ASSERT_OPEN(&first, NO_GROUP);
	EXPECT_REFUSED(EBUSY, second, NO_GROUP);
	event_close(&first);
	EXPECT_ACCEPTED(second, NO_GROUP);
}

static struct event tracer_on(int cpu)
{
	struct event event = require_any_tracer();

	event.cpu = cpu;
	return event;
}

TEST(one_for_a_task)
{
	int cpu = stay_on_cpu();

	expect_conflict(tracer_on(-1), tracer_on(-1));
	expect_conflict(tracer_on(-1), tracer_on(cpu));
	expect_conflict(tracer_on(cpu), tracer_on(-1));
	expect_conflict(tracer_on(cpu), tracer_on(cpu));
}

TEST(one_for_a_cpu)
{
	struct event event = on_whole_cpu(require_any_tracer(), stay_on_cpu());

	expect_conflict(event, event);
}

/* The task could move to that CPU. */
TEST(tasks_or_cpus_but_not_both)
{
	struct event for_cpu = on_whole_cpu(require_any_tracer(), stay_on_cpu());

	expect_conflict(for_cpu, tracer_on(-1));
	expect_conflict(tracer_on(-1), for_cpu);
}

TEST(two_tasks_never_meet)
{
	struct event mine = tracer_on(-1), childs = mine;
	struct child child;

	ASSERT_OK(child_fork(&child));
	childs.pid = child.pid;
	ASSERT_OPEN(&mine, NO_GROUP);
	EXPECT_ACCEPTED(childs, NO_GROUP);
}

/* That is how perf traces a task: with an area for each CPU. */
TEST(two_cpus_never_meet)
{
	struct event first = require_any_tracer();
	int cpus[2];

	require_cpus(cpus, 2);
	first.cpu = cpus[0];
	ASSERT_OPEN(&first, NO_GROUP);
	EXPECT_ACCEPTED(tracer_on(cpus[1]), NO_GROUP);
}

TEST_HARNESS_MAIN
