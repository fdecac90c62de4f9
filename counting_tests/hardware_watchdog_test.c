// SPDX-License-Identifier: GPL-2.0-only
/*
 * The NMI watchdog is a pinned cycles event on each CPU. It takes one counter, comes before the
 * events of a task, and gives the counter back when kernel.nmi_watchdog is set to 0.
 */
#include "harness/lib/test.h"

#include "harness/lib/core_kinds.h"
#include "harness/lib/counter_group.h"
#include "harness/lib/timing.h"
#include "harness/other_users.h"

RUN_ALONE;
ALL_CORE_KINDS;

#define ROUNDS 1000000

/* Whether it is now so. The file is missing or read-only where the kernel has no such watchdog. */
static bool switch_watchdog(bool on)
{
	long now = 0, allowed = 0;

	file_read_long("/proc/sys/kernel/nmi_watchdog", &now);
	file_read_long("/proc/sys/kernel/watchdog", &allowed);
	return now == on || (allowed && !try_kernel_sysctl("nmi_watchdog", on));
}

static void set_watchdog(bool on)
{
	MUST_HOLD(switch_watchdog(on), "cannot set kernel.nmi_watchdog to %d", on);
}

/* Leaves it off, and returns how many cycles events then fit. */
static int require_watchdog_off(const struct pmu *pmu)
{
	require_counter_of(pmu, CYCLES);
	require_own_machine();
	set_watchdog(false);
	return require_free_counters(pmu, CYCLES);
}

/* The same. POWER's watchdog and the "buddy" one use no counter, and none runs on a nohz_full CPU. */
static int require_watchdog(const struct pmu *pmu)
{
	int nr = require_watchdog_off(pmu);

	REQUIRE_FEATURE(
		FEATURE_NMI_WATCHDOG,
		switch_watchdog(true) &&
			probe_free_counters(require_counter_of(pmu, CYCLES)).granted != nr,
		"needs an NMI watchdog that uses a counter: CONFIG_HARDLOCKUP_DETECTOR_PERF");
	set_watchdog(false);
	return nr;
}

/* The driver accepts a group for all counters, also if another program holds one and @nr_free are left. */
static void require_every_counter(const struct pmu *pmu, int nr_free)
{
	REQUIRE(nr_free >= largest_group_of(require_counter_of(pmu, CYCLES)) ||
			!other_perf_user(false),
		"needs every counter: " OTHER_USERS);
}

/* Where nobody else counts, whatever the driver accepts must also run. */
TEST_F(core, without_it_the_largest_group_counts)
{
	int nr = require_watchdog_off(self->pmu);
	struct counter_group group = {};

	require_group_check();
	group_fill(&group, require_counter_of(self->pmu, CYCLES));
	require_every_counter(self->pmu, nr);
	ASSERT_EQ(nr, group.nr);
	expect_members_to_count(&group, nr, CYCLES);
}

/* It takes the counter that only cycles can use, if the PMU has one. */
TEST_F(core, it_takes_one_counter_and_gives_it_back)
{
	int nr = require_watchdog(self->pmu), nr_others;
	struct event cycles = require_counter_of(self->pmu, CYCLES);
	struct event other = require_counter_of(self->pmu, INSTRUCTIONS);
	struct counter_group group = {};

	require_every_counter(self->pmu, nr);
	nr_others = group_fill(&group, other);
	nr_others -= !group_fill(&group, cycles);
	group_close(&group);

	set_watchdog(true);
	EXPECT_EQ(nr - 1, probe_free_counters(cycles).granted);
	EXPECT_EQ(nr_others, probe_free_counters(other).granted);
	set_watchdog(false);
	EXPECT_EQ(nr, probe_free_counters(cycles).granted);
}

/* This is the "<not counted>" of perf stat, and the cure that it suggests. */
TEST_F(core, largest_group_waits_until_it_is_off)
{
	int nr = require_watchdog(self->pmu);
	struct event cycles = require_counter_of(self->pmu, CYCLES);
	struct counter_group group = {};

	require_every_counter(self->pmu, nr);
	set_watchdog(true);
	ASSERT_EQ(nr, group_fill(&group, flexible(cycles)));
	ENABLE(group.member);
	loop_run(ROUNDS);
	leave_cpu();
	EXPECT_EQ(0, COUNTS(group.member).time_running);
	EXPECT_COUNT(0, group.member);

	set_watchdog(false);
	leave_cpu();
	loop_run(ROUNDS);
	for (int i = 0; i < nr; i++)
		EXPECT_GE(COUNT(&group.member[i]), counter_floor(CYCLES, ROUNDS));
}

TEST_F(core, it_displaces_a_pinned_group_of_all_counters)
{
	int nr = require_watchdog(self->pmu);
	struct counter_group group = {};

	group_add(&group, require_counter_of(self->pmu, CYCLES), nr);
	ENABLE(group.member);
	EXPECT_FALSE(lost_its_counter(group.member));
	set_watchdog(true);
	EXPECT_TRUE(lost_its_counter(group.member));
}

/* The driver may move them to other counters as the watchdog comes and goes. */
TEST_F(core, events_beside_it_lose_no_count)
{
	struct counter_group group = {};
	struct event event;
	int nr;

	require_watchdog(self->pmu);
	event = require_counter_of(self->pmu, INSTRUCTIONS);
	nr = require_free_counters(self->pmu, INSTRUCTIONS) - 1;
	REQUIRE(nr, "needs 2 counters for instructions");
	group_add(&group, event, nr);
	ENABLE(group.member);
	loop_run(ROUNDS);
	set_watchdog(true);
	loop_run(ROUNDS);
	set_watchdog(false);
	loop_run(ROUNDS);
	DISABLE(group.member);
	for (int i = 0; i < nr; i++)
		EXPECT_LOOP_COUNT(INSTRUCTIONS, 3 * ROUNDS, COUNT(&group.member[i]));
}

TEST_HARNESS_MAIN
