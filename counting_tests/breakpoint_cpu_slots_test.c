// SPDX-License-Identifier: GPL-2.0-only
/*
 * Any task may come to run on a CPU. So the CPU's own breakpoints, and those of the task that has
 * the most there, must together fit its slots: no more are granted, and no fewer.
 */
/* ABI refusal: bp_addr */
#include "counting_tests/breakpoint_slots.h"
#include "harness/lib/test.h"

RUN_ALONE;

enum {
	A,
	B,
	NO_TASK
};
enum {
	ANY_CPU = 2
};

FIXTURE(machine)
{
	int slots, cpus[3];
	pid_t pids[3];
	struct child child;
	int taken[3][2]; /* by owner and CPU */
};

FIXTURE_SETUP(machine)
{
	require_access(ACCESS_CPU_WIDE);
	self->slots = require_breakpoints(HW_BREAKPOINT_W, 1);
	require_cpus(self->cpus, 2);
	self->cpus[ANY_CPU] = -1;
	ASSERT_OK(child_fork(&self->child));
	self->pids[A] = 0;
	self->pids[B] = self->child.pid;
	self->pids[NO_TASK] = -1;
}

FIXTURE_TEARDOWN(machine)
{
}

static int room(FIXTURE_DATA(machine) * self, int owner, int cpu)
{
	int least = self->slots;

	for (int i = 0; i < 2; i++) {
		int rival = owner != NO_TASK			  ? owner :
			    self->taken[A][i] > self->taken[B][i] ? A :
								    B;
		int left = self->slots - self->taken[NO_TASK][i] - self->taken[rival][i];

		if ((cpu == i || cpu == ANY_CPU) && left < least)
			least = left;
	}
	return least;
}

static struct event watchpoint(FIXTURE_DATA(machine) * self, int owner, int cpu)
{
	return idle_watchpoint(self->pids[owner], self->cpus[cpu]);
}

static void book(FIXTURE_DATA(machine) * self, int owner, int cpu, int change)
{
	for (int i = 0; i < 2; i++)
		if (cpu == i || cpu == ANY_CPU)
			self->taken[owner][i] += change;
}

static void expect_room(FIXTURE_DATA(machine) * self, const char *done, int length)
{
	static const int probes[][2] = {
		{ NO_TASK, 0 }, { NO_TASK, 1 }, { A, 0 }, { A, ANY_CPU }, { B, ANY_CPU }
	};

	for_each_item(probe, probes) {
		int owner = (*probe)[0], cpu = (*probe)[1];
		int found = free_slots(watchpoint(self, owner, cpu));

		ASSERT_THAT(found == room(self, owner, cpu),
			    "after \"%.*s\", %c%c has %d free slots, not %d", length, done,
			    "abc"[owner], "01*"[cpu], found, room(self, owner, cpu));
	}
}

/* A step is + to open or - to close; a or b for a task, or c for none; and CPU 0, 1 or * for any. */
static void play(FIXTURE_DATA(machine) * self, const char *steps)
{
	int fds[3][3][SLOTS_MAX], nr[3][3] = {};

	for (const char *step = steps; step < steps + strlen(steps); step += 4) {
		int owner = step[1] - 'a', cpu = step[2] == '*' ? ANY_CPU : step[2] - '0';
		struct event event = watchpoint(self, owner, cpu);

		if (*step == '+' && room(self, owner, cpu)) {
			fds[owner][cpu][nr[owner][cpu]++] = ASSERT_OPEN(&event, NO_GROUP);
			book(self, owner, cpu, 1);
		} else if (*step == '-' && nr[owner][cpu]) {
			close(fds[owner][cpu][--nr[owner][cpu]]);
			book(self, owner, cpu, -1);
		}
		expect_room(self, steps, (int)(step + 3 - steps));
	}
}

TEST_F(machine, cpus_have_their_own)
{
	play(self, "+c0 +c0 +c1 -c0 -c0 -c1");
}

TEST_F(machine, busiest_task_counts)
{
	play(self, "+a* +b* +b* -b* -b* -a*");
}

TEST_F(machine, bound_task_counts_on_its_cpu)
{
	play(self, "+a0 +a0 +a1 -a0 -a0 -a1");
}

TEST_F(machine, task_becomes_bound_and_free_again)
{
	play(self, "+a* +a* +a1 -a1 -a* -a*");
}

TEST_F(machine, bound_task_adds_free_ones)
{
	play(self, "+a0 +a* +a* -a* -a0 -a*");
}

TEST_F(machine, tasks_and_cpus_together)
{
	play(self, "+c1 +a0 +b* +a* +c0 -b* -c1 -a0 -a* -c0");
}

TEST_F(machine, exit_gives_back_an_inherited_slot)
{
	struct event event = inherited(watchpoint(self, A, ANY_CPU)), extra;
	struct event own = software_event(PERF_COUNT_SW_DUMMY);
	struct child child;

	require_breakpoints(HW_BREAKPOINT_W, 2);
	/* With an event that is not inherited, the parent cannot swap its events for the child's. */
	ASSERT_OPEN(&own, NO_GROUP);
	ASSERT_OPEN(&event, NO_GROUP);
	ASSERT_OK(child_fork(&child));
	extra = idle_watchpoint(child.pid, -1);
	ASSERT_OPEN(&extra, NO_GROUP);
	EXPECT_EQ(self->slots - 2, free_slots(watchpoint(self, NO_TASK, 0)));
	ASSERT_OK(child_finish(&child));
	EXPECT_EQ(self->slots - 1, free_slots(watchpoint(self, NO_TASK, 0)));
	event_close(&extra);
	event_close(&event);
	EXPECT_EQ(self->slots, free_slots(watchpoint(self, NO_TASK, 0)));
}

/* Not every architecture lets a task's breakpoint lie in the kernel. */
static struct event kernel_watchpoint(FIXTURE_DATA(machine) * self)
{
	struct event event = watchpoint(self, NO_TASK, 0);

	/* A shared machine may forbid these even to root. */
	require_own_machine();
	event.attr.bp_addr = -0x100000UL;
	event.attr.exclude_kernel = 0;
	EXPECT_ACCEPTED(event, NO_GROUP);
	return event;
}

TEST_F(machine, kernel_address_needs_kernel_mode)
{
	struct event event = kernel_watchpoint(self);

	event.attr.exclude_kernel = 1;
	EXPECT_REFUSED(EINVAL, event, NO_GROUP);
}

TEST_F(machine, kernel_address_needs_cap_sys_admin)
{
	struct event event = kernel_watchpoint(self);

	REQUIRE_CAPABILITY(CAP_PERFMON);
	require_unprivileged_access();
	drop_privilege(1ULL << CAP_PERFMON);
	EXPECT_REFUSED(EPERM, event, NO_GROUP);
	event.attr.bp_addr = watchpoint(self, NO_TASK, 0).attr.bp_addr;
	EXPECT_ACCEPTED(event, NO_GROUP);
}

TEST_HARNESS_MAIN
