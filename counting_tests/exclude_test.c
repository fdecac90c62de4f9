// SPDX-License-Identifier: GPL-2.0-only
/*
 * exclude_user and exclude_kernel drop the hits that happen in that mode. A software event has no
 * hypervisor, host or guest mode to drop, and only a clock can sample the idle task.
 */
/* ABI: exclude_user exclude_kernel exclude_idle */
/* ABI default: exclude_hv exclude_host exclude_guest */
#include "harness/lib/test.h"

#include "harness/lib/fault_sample.h"
#include "harness/lib/idle.h"
#include "harness/lib/timing.h"

/* The other tests would keep the CPUs from idling. */
RUN_ALONE;

#define USER_FAULTS 3
#define KERNEL_FAULTS 8
/* One period is enough, unless the ring was full of other tasks' samples. */
#define SPINS_MAX 1000

TABLE_FIXTURE(mode, u64 expected; struct perf_event_attr attr;);
VARIANT(mode, none, .expected = USER_FAULTS + KERNEL_FAULTS);
VARIANT(mode, user, .expected = KERNEL_FAULTS, .attr = { .exclude_user = 1 });
VARIANT(mode, kernel, .expected = USER_FAULTS, .attr = { .exclude_kernel = 1 });
VARIANT(mode, user_and_kernel, .expected = 0, .attr = { .exclude_user = 1, .exclude_kernel = 1 });
VARIANT(mode, hv, .expected = USER_FAULTS + KERNEL_FAULTS, .attr = { .exclude_hv = 1 });
VARIANT(mode, idle, .expected = USER_FAULTS + KERNEL_FAULTS, .attr = { .exclude_idle = 1 });
VARIANT(mode, host, .expected = USER_FAULTS + KERNEL_FAULTS, .attr = { .exclude_host = 1 });
VARIANT(mode, guest, .expected = USER_FAULTS + KERNEL_FAULTS, .attr = { .exclude_guest = 1 });

/* A fault's mode is that of the access. The control shows that there were faults to drop. */
TEST_F(mode, excluded_faults_are_not_counted)
{
	struct event event = require_workload(WORKLOAD_FAULT), control = enabled(event);

	if (!variant->attr.exclude_kernel)
		require_access(ACCESS_KERNEL);
	event.attr = variant->attr;
	event.attr.size = PERF_ATTR_SIZE_VER7;
	event.attr.type = PERF_TYPE_SOFTWARE;
	event.attr.config = PERF_COUNT_SW_PAGE_FAULTS;
	ASSERT_OPEN(&event, NO_GROUP);
	ASSERT_OPEN(&control, NO_GROUP);
	ASSERT_OK(workload_run(WORKLOAD_FAULT, USER_FAULTS));
	for (int fault = 0; fault < KERNEL_FAULTS; fault++)
		fault_in_kernel();
	EXPECT_COUNT(variant->expected, &event);
	EXPECT_COUNT(USER_FAULTS, &control);
}

/*
 * The scheduler passes its own registers, so "perf stat -e cs:u" reads 0. child_fork() waits for
 * the child, which is a switch.
 */
TEST(context_switch_happens_in_the_kernel)
{
	struct event user = enabled(software_event(PERF_COUNT_SW_CONTEXT_SWITCHES)), kernel = user;
	struct child other;

	require_access(ACCESS_KERNEL);
	kernel.attr.exclude_kernel = 0;
	kernel.attr.exclude_user = 1;
	stay_on_cpu();
	ASSERT_OPEN(&user, NO_GROUP);
	ASSERT_OPEN(&kernel, NO_GROUP);
	ASSERT_OK(child_fork(&other));
	EXPECT_COUNT(0, &user);
	EXPECT_LT(0, COUNT(&kernel));
}

/* The caller's own samples show that the event works. */
TEST(idle_task_is_not_sampled)
{
	struct event event = idle_sampler(stay_on_cpu());
	struct recording recording;
	int own = 0, idle = 0;
	struct record record;

	event.attr.exclude_idle = 1;
	record_into(&recording, event, IDLE_RING_BYTES);
	sleep_until_idle_is_sampled(event.cpu);
	for (int round = 0; round < SPINS_MAX && !own; round++) {
		spin_ns(IDLE_PERIOD_NS);
		while (take_any(&recording, &record)) {
			if (record.header.type != PERF_RECORD_SAMPLE)
				continue;
			own += record.sample.pid == (u32)getpid();
			idle += record.sample.pid == IDLE_PID;
		}
	}
	EXPECT_LT(0, own);
	EXPECT_EQ(0, idle);
}

TEST_HARNESS_MAIN
