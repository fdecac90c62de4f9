// SPDX-License-Identifier: GPL-2.0-only
/*
 * A wake-up belongs to the task that is woken, too, although that task is not running.
 *
 * So a tool that watches one task can learn who woke it. Only its events for the waker's CPU get the
 * hit. No manual says so: the source is perf_tp_event(), and the scheduler's use of __perf_task().
 */
#include <sched.h>
#include <sys/wait.h>

#include "harness/lib/test.h"
#include "harness/lib/recording.h"

FIXTURE(sleeper)
{
	struct event event;
	pid_t pid;
};

FIXTURE_VARIANT(sleeper)
{
	bool pinned;
};

VARIANT(sleeper, flexible, .pinned = false);
VARIANT(sleeper, pinned, .pinned = true);

static int sleep_for_good(void *unused)
{
	while (pause())
		;
	return 0;
}

/* A tracer, such as strace, would wake it too. */
static pid_t start_sleeper(void)
{
	static char stack[64 << 10] __attribute__((aligned(16)));

	return MUST(ERRNO(
		clone(sleep_for_good, stack + sizeof(stack), CLONE_UNTRACED | SIGCHLD, NULL)));
}

FIXTURE_SETUP(sleeper)
{
	require_access(ACCESS_KERNEL);
	require_initial_pid_namespace();
	self->event = enabled(require_tracepoint("sched", "sched_waking", "CONFIG_EVENT_TRACING"));
	self->event.attr.exclude_kernel = 0;
	hold_probe(self->event);
	self->event.attr.pinned = variant->pinned;
	self->event.cpu = stay_on_cpu();
	self->event.pid = self->pid = start_sleeper();
	ASSERT_OK(task_await_sleep(self->pid));
}

FIXTURE_TEARDOWN(sleeper)
{
	ASSERT_OK(ERRNO(kill(self->pid, SIGKILL)));
	ASSERT_OK(ERRNO(waitpid(self->pid, NULL, 0)));
}

static void open_for_wakeups_of(pid_t woken, struct event *event, int group_fd)
{
	char filter[32];

	snprintf(filter, sizeof(filter), "pid == %d", woken);
	ASSERT_OPEN(event, group_fd);
	ASSERT_OK(event_set_filter(event, filter));
}

/* The filter leaves out those that the task itself wakes. */
static void open_for_its_wakeups(struct event *event, int group_fd)
{
	open_for_wakeups_of(event->pid, event, group_fd);
}

/* On its way from pause() to a stop, it has nothing more to wait for. The control shows that filters work. */
static void wake_once(struct event control)
{
	open_for_wakeups_of(-1, &control, NO_GROUP);
	ASSERT_OK(ERRNO(kill(control.pid, SIGSTOP)));
	ASSERT_OK(ERRNO(waitpid(control.pid, NULL, WUNTRACED)));
	EXPECT_COUNT(0, &control);
}

TEST_F(sleeper, each_member_counts_its_wakeup)
{
	struct event sibling = self->event;

	sibling.attr.pinned = 0;
	open_for_its_wakeups(&self->event, NO_GROUP);
	open_for_its_wakeups(&sibling, self->event.fd);
	wake_once(self->event);
	EXPECT_COUNT(1, &self->event);
	EXPECT_COUNT(1, &sibling);
}

TEST_F(sleeper, other_tracepoint_does_not_count_it)
{
	struct event other = self->event;

	other.attr.config =
		require_tracepoint("sched", "sched_process_exit", "CONFIG_EVENT_TRACING")
			.attr.config;
	hold_probe(other);
	open_for_its_wakeups(&self->event, NO_GROUP);
	ASSERT_OPEN(&other, NO_GROUP);
	wake_once(self->event);
	EXPECT_COUNT(1, &self->event);
	EXPECT_COUNT(0, &other);
}

TEST_F(sleeper, disabled_event_does_not_count_it)
{
	struct event disabled = self->event;

	disabled.attr.disabled = 1;
	open_for_its_wakeups(&self->event, NO_GROUP);
	open_for_its_wakeups(&disabled, NO_GROUP);
	wake_once(self->event);
	EXPECT_COUNT(1, &self->event);
	EXPECT_EQ_OR_DEFECT(0, COUNT(&disabled), DEFECT_DISABLED_WAKEUP, 1);
}

TEST_F(sleeper, sample_names_the_waker)
{
	struct event event = sampling(self->event, PERF_SAMPLE_TID);
	struct record record;
	struct ring ring;
	int samples;

	open_for_its_wakeups(&event, NO_GROUP);
	ASSERT_OK(ring_map(&ring, &event, 1, RING_CONSUME));
	wake_once(self->event);
	EXPECT_COUNT(1, &event);
	samples = MUST(ring_next_at(HERE, &ring, &record));
	EXPECT_EQ_OR_DEFECT(1, samples, DEFECT_NO_WAKEUP_SAMPLE, 0);
	if (samples)
		EXPECT_EQ(getpid(), record.sample.tid);
}

TEST_HARNESS_MAIN
