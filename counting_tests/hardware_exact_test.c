// SPDX-License-Identifier: GPL-2.0-only
/*
 * Where the hardware is exact, the kernel loses and adds nothing: a longer loop costs just its
 * further rounds, across ticks, context switches and the rotation of other events.
 *
 * The method is that of count_instructions in tools/testing/selftests/powerpc/pmu.
 */
#include <sys/wait.h>

#include "harness/lib/hardware.h"
#include "harness/lib/test.h"

RUN_ALONE;

#define LONG_LOOP 20000000 /* several ticks */

static struct event pin_cpu_and_open_counter(void)
{
	struct event event = stay_on_cpu_with_counter(INSTRUCTIONS);

	require_exact_instructions();
	ASSERT_OPEN(&event, NO_GROUP);
	count_loop(&event, 1); /* binds the C library's symbols */
	return event;
}

/* The overhead is the user-mode part of the calls that enable and disable the event. */
static void expect_exact(const struct event *event, u64 rounds)
{
	u64 overhead = count_loop(event, 1);

	EXPECT_EQ(rounds * loop_round_length, count_loop(event, 1 + rounds) - overhead);
}

TEST(each_round_is_counted)
{
	struct event event = pin_cpu_and_open_counter();

	for (u64 rounds = 1; rounds <= LONG_LOOP; rounds *= 10)
		expect_exact(&event, rounds);
}

TEST(another_task_is_not_counted)
{
	struct event event = pin_cpu_and_open_counter();
	pid_t rival = MUST(ERRNO(fork()));

	if (!rival) {
		for (;;)
			loop_run(LONG_LOOP); /* on the same CPU */
	}
	expect_exact(&event, LONG_LOOP);
	ASSERT_OK(ERRNO(kill(rival, SIGKILL)));
	ASSERT_OK(ERRNO(waitpid(rival, NULL, 0)));
}

/* Each turn stops the PMU, and may move the pinned event to another counter. */
TEST(rotation_of_others_costs_nothing)
{
	struct event event = pin_cpu_and_open_counter();

	for (int i = 0; i < MORE_THAN_ALL_COUNTERS; i++) {
		struct event other = enabled(flexible(event));

		ASSERT_OPEN(&other, NO_GROUP);
	}
	expect_exact(&event, LONG_LOOP);
}

TEST_HARNESS_MAIN
