// SPDX-License-Identifier: GPL-2.0-only
/*
 * A PEBS record that has waited in the CPU's buffer still gets its own task, time and branches.
 *
 * A record does not name its task, so the driver must empty the buffer at each context switch.
 */
#include <sys/param.h>

#include "harness/lib/core_kinds.h"
#include "harness/lib/recording.h"
#include "harness/lib/test.h"
#include "harness/lib/timing.h"
#include "harness/other_users.h"
#include "sampling_tests/support/branch_path.h"
#include "sampling_tests/support/x86/marked_loop.h"
#include "sampling_tests/support/x86/pebs.h"

RUN_ALONE;
ALL_CORE_KINDS;

#define TURNS 4

static int run_plain_turn(void *unused)
{
	loop_run(TURN_PERIODS * TURN_PERIOD / loop_round_length);
	return 0;
}

/*
 * Batching spares an interrupt for each record, and the cases below test nothing without it. Only the
 * driver says when it batches: see intel_pmu_hw_config(). A context switch empties the buffer.
 */
TEST_F(core, records_wait_until_the_event_stops)
{
	struct event event = require_sampling_by(self->pmu, PEBS, TURN_PERIOD, PERF_SAMPLE_IP);
	struct sampler sampler;
	u64 switches, early;
	int trials = 0;

	require_full_pebs_records(self->pmu);
	REQUIRE(!may_have_company(), "needs PEBS to itself: " OTHER_USERS);
	sampler_open(&sampler, event, NO_GROUP);
	do {
		REQUIRE(trials++ < 100, "needs a turn without a context switch: use a quieter CPU");
		sampler_drain(&sampler);
		sampler.samples = 0;
		ENABLE(&sampler.event);
		require_pebs_counter(&sampler.event);
		switches = thread_switches();
		run_marked_turn(NULL);
		sampler_drain(&sampler);
		early = sampler.samples;
		switches = thread_switches() - switches;
		DISABLE(&sampler.event);
	} while (switches);
	EXPECT_EQ(0, early);
	sampler_drain(&sampler);
	EXPECT_BETWEEN(TURN_PERIODS - 1, TURN_PERIODS + 1, sampler.samples);
}

/* The parent runs one loop, and the child the other. The two samplers may be one. */
static void expect_own_tasks(struct sampler *ours, struct sampler *childs, struct child *child)
{
	struct sampler *both[] = { ours, childs };
	u64 in_parent = 0, in_child = 0;

	ENABLE(&ours->event);
	ENABLE(&childs->event);
	require_pebs_counter(&ours->event);
	for (int turn = 0; turn < TURNS; turn++) {
		run_marked_turn(NULL);
		ASSERT_OK(child_call(child, run_plain_turn, NULL, 0));
	}
	DISABLE(&ours->event);
	DISABLE(&childs->event);
	for_each_item(sampler, both) {
		struct record record;

		while (sampler_take(*sampler, &record)) {
			const struct sample *sample = &record.sample;

			if (sample->tid == (u32)getpid()) {
				ASSERT_FALSE(loop_holds(sample->ip));
				in_parent += marked_loop_holds(sample->ip);
			} else if (sample->tid == (u32)child->pid) {
				ASSERT_FALSE(marked_loop_holds(sample->ip));
				in_child += loop_holds(sample->ip);
			}
		}
	}
	expect_turns(TURNS, ours, in_parent);
	expect_turns(TURNS, childs, in_child);
}

static struct event with_task(const struct pmu *core)
{
	return require_sampling_by(core, PEBS, TURN_PERIOD, PERF_SAMPLE_IP | PERF_SAMPLE_TID);
}

TEST_F(core, each_task_has_an_event)
{
	struct event event = with_task(self->pmu);
	struct sampler ours, childs;
	struct child child;

	ASSERT_OK(child_fork(&child));
	sampler_open(&ours, event, NO_GROUP);
	event.pid = child.pid;
	sampler_open(&childs, event, NO_GROUP);
	expect_own_tasks(&ours, &childs, &child);
}

/* In a context swap, the event stays on the PMU. */
TEST_F(core, event_is_inherited)
{
	struct sampler sampler;
	struct child child;

	sampler_open(&sampler, inherited_on_cpu(with_task(self->pmu), stay_on_cpu()), NO_GROUP);
	ASSERT_OK(child_fork(&child));
	expect_own_tasks(&sampler, &sampler, &child);
}

static void expect_own_tasks_on_cpu(struct event event)
{
	struct sampler sampler;
	struct child child;

	event = on_whole_cpu(event, stay_on_cpu());
	ASSERT_OK(child_fork(&child));
	sampler_open(&sampler, event, NO_GROUP);
	expect_own_tasks(&sampler, &sampler, &child);
}

TEST_F(core, event_is_cpu_wide)
{
	expect_own_tasks_on_cpu(with_task(self->pmu));
}

/* Nothing else makes the scheduler call perf then, so the driver must ask for that. */
TEST_F(core, cpu_wide_event_is_the_only_one)
{
	struct event event = with_task(self->pmu);

	await_end_of_scheduler_hooks();
	expect_own_tasks_on_cpu(event);
}

/* The core takes another path for a CPU's events if the task has one of the same PMU. */
TEST_F(core, cpu_wide_event_beside_a_tasks)
{
	struct event event = with_task(self->pmu);
	struct event counter = require_counter_of(self->pmu, INSTRUCTIONS);

	require_spare_counters(counter, 2);
	counter = enabled(counter);
	ASSERT_OPEN(&counter, NO_GROUP);
	expect_own_tasks_on_cpu(event);
}

/* The time of a new COMM record, by the clock of @marker's event. It leaves the CPU's buffer alone. */
static u64 mark_time(struct recording *marker)
{
	ASSERT_OK(rename_self("marker"));
	return NEXT_RECORD(&marker->ring, COMM).sample.time;
}

static void expect_own_times(struct event event)
{
	struct event side = side_band();
	u64 marks[4], drained, last = 0, in_loops = 0;
	struct bounds shifts = BOUNDS(INT64_MIN, INT64_MAX);
	struct recording marker;
	struct sampler sampler;
	struct record record;

	side.attr.comm = 1;
	side.attr.use_clockid = event.attr.use_clockid;
	side.attr.clockid = event.attr.clockid;
	start_recording(&marker, side);
	sampler_open(&sampler, event, NO_GROUP);
	ENABLE(&sampler.event);
	require_pebs_counter(&sampler.event);
	REQUIRE(event.attr.use_clockid || sampler.ring.page->cap_user_time,
		"needs a perf clock that follows a stable TSC");
	marks[0] = mark_time(&marker);
	run_marked_turn(NULL);
	marks[1] = mark_time(&marker);
	run_plain_turn(NULL);
	marks[2] = mark_time(&marker);
	/* With two loops, one shift would also fit samples that all have the time of the drain. */
	branch_path_run(TURN_PERIOD);
	marks[3] = mark_time(&marker);
	DISABLE(&sampler.event);
	drained = mark_time(&marker);
	while (sampler_take(&sampler, &record)) {
		int loop = branch_path_holds(record.sample.ip) ? 2 : loop_holds(record.sample.ip);

		if (!loop && !marked_loop_holds(record.sample.ip))
			continue;
		shifts.low = MAX(shifts.low, (s64)(record.sample.time - marks[loop + 1]));
		shifts.high = MIN(shifts.high, (s64)(record.sample.time - marks[loop]));
		/* A period lasts for microseconds, and CLOCK_MONOTONIC_RAW may be coarser. */
		EXPECT_GE(record.sample.time, last + !event.attr.use_clockid);
		last = record.sample.time;
		in_loops += loop < 2;
	}
	expect_turns(2, &sampler, in_loops);
	/* Some shift puts each sample between its marks, and it must be 0. */
	EXPECT_IN_OR_DEFECT(EXACTLY(0), MAX(shifts.low - shifts.high, 0),
			    event.attr.use_clockid ? NO_DEFECT : DEFECT_PEBS_TIME_OF_DRAIN,
			    BOUNDS(1, drained - marks[1]));
	if (shifts.low > shifts.high) {
		/* A drain comes after its samples, and no later than the event's end. */
		EXPECT_GE(shifts.high, 0);
		EXPECT_LE(last, drained);
		return;
	}
	/* The defect's shift is the offset of sched_clock(), which can be tiny. */
	note_defect_may_be_hidden();
	EXPECT_IN_OR_DEFECT(EXACTLY(0), MIN(MAX(shifts.low, 0), shifts.high),
			    event.attr.use_clockid ? NO_DEFECT : DEFECT_PEBS_TIME_SHIFTED, shifts);
}

TEST_F(core, time_by_the_perf_clock)
{
	expect_own_times(require_sampling_by(self->pmu, PEBS, TURN_PERIOD,
					     PERF_SAMPLE_IP | PERF_SAMPLE_TIME));
}

/* The driver cannot turn a record's time stamp into this clock's, so it must not batch. */
TEST_F(core, time_by_another_clock)
{
	expect_own_times(
		identified(require_sampling_by(self->pmu, PEBS, TURN_PERIOD, PERF_SAMPLE_IP)));
}

/* The branches are as old as the rest of the record, so the newest is one of the sampled loop. */
TEST_F(core, each_record_has_its_own_branches)
{
	struct event event =
		require_branch_sampling(self->pmu, PEBS, TURN_PERIOD, PERF_SAMPLE_BRANCH_ANY);
	struct sampler sampler;
	struct record record;
	u64 in_loops = 0, fitting = 0;

	sampler_open(&sampler, event, NO_GROUP);
	ENABLE(&sampler.event);
	require_pebs_counter(&sampler.event);
	run_marked_turn(NULL);
	run_plain_turn(NULL);
	DISABLE(&sampler.event);
	while (sampler_take(&sampler, &record)) {
		bool (*holds)(u64 address) =
			loop_holds(record.sample.ip) ? loop_holds : marked_loop_holds;

		if (!holds(record.sample.ip))
			continue;
		in_loops++;
		fitting += record.sample.branches.nr && holds(record.sample.branches.entries[0].to);
	}
	expect_turns(2, &sampler, in_loops);
	/* A context switch empties the stack, and a loop may end before a record's interrupt. */
	EXPECT_GE(fitting + 2, in_loops);
}

TEST_HARNESS_MAIN
