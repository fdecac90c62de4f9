// SPDX-License-Identifier: GPL-2.0-only
/* An offline CPU takes no event. Its own events end with their counts, and those of tasks go on. */
/* ABI: PERF_FORMAT_TOTAL_TIME_ENABLED PERF_COUNT_SW_PAGE_FAULTS */
#include "harness/lib/test.h"

#include "harness/lib/timing.h"

RUN_ALONE;

FIXTURE(hotplug)
{
	struct event faults;
	int cpus[2];
	char online[64];
};

FIXTURE_SETUP(hotplug)
{
	require_own_machine();
	require_cpus(self->cpus, 2);
	snprintf(self->online, sizeof(self->online), "/sys/devices/system/cpu/cpu%d/online",
		 self->cpus[1]);
	REQUIRE(!access(self->online, W_OK), "needs a CPU that can go offline: CONFIG_HOTPLUG_CPU");
	self->faults = enabled(with_times(require_workload(WORKLOAD_FAULT)));
	ASSERT_OK(cpu_pin(self->cpus[0]));
}

FIXTURE_TEARDOWN(hotplug)
{
}

#define TAKE_OFFLINE() ASSERT_OK(change_setting(self->online, "0"))
#define BRING_ONLINE() ASSERT_OK(file_write(self->online, "1"))

static void fault_on(int cpu, unsigned int faults)
{
	ASSERT_OK(cpu_pin(cpu));
	ASSERT_OK(workload_run(WORKLOAD_FAULT, faults));
}

static struct event on_cpu(struct event event, int cpu)
{
	event.pid = -1;
	event.cpu = cpu;
	return event;
}

TEST_F(hotplug, offline_cpu_takes_no_event_until_it_is_back)
{
	struct event event = on_cpu(self->faults, self->cpus[1]);

	EXPECT_ACCEPTED(event, NO_GROUP);
	TAKE_OFFLINE();
	EXPECT_REFUSED(ENODEV, event, NO_GROUP);
	BRING_ONLINE();
	ASSERT_OPEN(&event, NO_GROUP);
	fault_on(self->cpus[1], 50);
	EXPECT_LE(50, COUNT(&event));
}

TEST_F(hotplug, events_of_the_cpu_end)
{
	struct event faults = on_cpu(self->faults, self->cpus[1]);
	struct event clock = on_cpu(enabled(timed_event(PERF_COUNT_SW_CPU_CLOCK)), self->cpus[1]);
	u64 start = wall_ns(), passed, count, time, ticks;

	ASSERT_OPEN(&faults, NO_GROUP);
	ASSERT_OPEN(&clock, NO_GROUP);
	passed = wall_ns();
	fault_on(self->cpus[1], 50);
	ASSERT_OK(cpu_pin(self->cpus[0]));
	work_on_cpu();
	passed = wall_ns() - passed;
	TAKE_OFFLINE();
	count = COUNT(&faults);
	ticks = COUNT(&clock);
	time = EXPECT_RAN_SINCE(passed, start, &clock);
	EXPECT_LE(50, count);
	EXPECT_TIME(passed, wall_ns() - start, ticks);

	BRING_ONLINE();
	fault_on(self->cpus[1], 50);
	EXPECT_COUNT(count, &faults);
	EXPECT_COUNT(ticks, &clock);
	EXPECT_EQ(time, COUNTS(&clock).time_enabled);
}

TEST_F(hotplug, events_of_a_task_go_on)
{
	struct event anywhere = self->faults, early = anywhere, late = anywhere;
	struct child child;

	ASSERT_OK(child_fork(&child));
	ASSERT_OK(child_pin(&child, self->cpus[1]));
	anywhere.pid = early.pid = late.pid = child.pid;
	early.cpu = late.cpu = self->cpus[1];
	ASSERT_OPEN(&anywhere, NO_GROUP);
	ASSERT_OPEN(&early, NO_GROUP);
	ASSERT_OK(child_run(&child, WORKLOAD_FAULT, 1));
	TAKE_OFFLINE();
	ASSERT_OPEN(&late, NO_GROUP);
	ASSERT_OK(child_run(&child, WORKLOAD_FAULT, 2));
	BRING_ONLINE();
	ASSERT_OK(child_pin(&child, self->cpus[1]));
	ASSERT_OK(child_run(&child, WORKLOAD_FAULT, 4));
	EXPECT_COUNT(7, &anywhere);
	EXPECT_COUNT(5, &early);
	EXPECT_COUNT(4, &late);
}

TEST_F(hotplug, first_event_opened_meanwhile_counts_on_the_returned_cpu)
{
	TAKE_OFFLINE();
	ASSERT_OPEN(&self->faults, NO_GROUP);
	BRING_ONLINE();
	ASSERT_OK(event_reset(&self->faults));
	fault_on(self->cpus[1], 6);
	EXPECT_COUNT(6, &self->faults);
}

TEST_HARNESS_MAIN
