// SPDX-License-Identifier: GPL-2.0-only
/*
 * Where only some CPUs have a PMU, a task's event of that PMU runs only while the task is there.
 *
 * On a hybrid CPU a tool opens one event for each kind of core, and adds them up. The driver says
 * which CPUs are its own, and would count on any other where the core put an event.
 */
#include "harness/lib/test.h"
#include "harness/lib/test_pmu.h"
#include "harness/lib/timing.h"

FIXTURE(hybrid)
{
	struct event on_odd, on_all;
	int odd, even;
};

FIXTURE_SETUP(hybrid)
{
	require_odd_and_even_cpu(&self->odd, &self->even);
	self->on_odd = enabled(with_times(require_test_event(TEST_PMU_ODD)));
	self->on_all = enabled(require_test_counter());
	ASSERT_OK(cpu_pin(self->even));
}

FIXTURE_TEARDOWN(hybrid)
{
}

/* 1 + 4 steps on the even CPU, and 2 + 8 on the odd one. */
static void step_on_both(FIXTURE_DATA(hybrid) * self)
{
	for (int move = 0; move < 4; move++) {
		ASSERT_OK(cpu_pin(move % 2 ? self->odd : self->even));
		STEP(1 << move);
	}
}

TEST_F(hybrid, counts_only_on_its_own_cpus)
{
	ASSERT_OPEN(&self->on_odd, NO_GROUP);
	ASSERT_OPEN(&self->on_all, NO_GROUP);
	step_on_both(self);
	EXPECT_COUNT(2 + 8, &self->on_odd);
	EXPECT_COUNT(1 + 2 + 4 + 8, &self->on_all);
}

/* That is no failure to find a counter. */
TEST_F(hybrid, pinned_event_survives_the_other_cpus)
{
	self->on_odd.attr.pinned = 1;
	ASSERT_OPEN(&self->on_odd, NO_GROUP);
	step_on_both(self);
	EXPECT_COUNT(2 + 8, &self->on_odd);
}

/* The times tell a tool what share of the task's time each kind of core had. */
TEST_F(hybrid, time_elsewhere_is_enabled_but_not_running)
{
	u64 start = wall_ns(), worked;
	struct counts counts;

	ASSERT_OPEN(&self->on_odd, NO_GROUP);
	worked = work_on_cpu();
	counts = COUNTS(&self->on_odd);
	EXPECT_TIME(worked, wall_ns() - start, counts.time_enabled);
	EXPECT_EQ(0, counts.time_running);
}

/* linux/perf_event.h: the upper half of a generic event's config names its PMU. */
TEST_F(hybrid, generic_event_goes_to_the_pmu_that_it_names)
{
	struct event *events[] = { &self->on_odd, &self->on_all };

	for_each_item(event, events) {
		u64 pmu = (u64)(*event)->attr.type << PERF_PMU_TYPE_SHIFT;

		**event = enabled(hardware_event(pmu | TEST_PMU_GENERIC_EVENT));
		ASSERT_OPEN(*event, NO_GROUP);
	}
	step_on_both(self);
	EXPECT_COUNT(2 + 8, &self->on_odd);
	EXPECT_COUNT(1 + 2 + 4 + 8, &self->on_all);
}

TEST_HARNESS_MAIN
