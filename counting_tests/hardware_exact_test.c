// SPDX-License-Identifier: GPL-2.0-only
/*
 * Where the hardware is exact, the kernel loses and adds nothing: a longer loop costs just its
 * further rounds, across ticks, context switches and the rotation of other events.
 */
#include <sys/wait.h>

#include "harness/lib/hardware.h"
#include "harness/lib/test.h"

RUN_ALONE;

#define LONG_LOOP 20000000 /* several ticks */

static struct event exact_event(void)
{
	struct event event = require_counter(INSTRUCTIONS);

	require_exact_instructions();
	ASSERT_OPEN(&event, NO_GROUP);
	count_loop(&event, 1); /* binds the C library's symbols */
	return event;
}

static void expect_exact(const struct event *event, u64 rounds)
{
	u64 overhead = count_loop(event, 1);

	EXPECT_EQ(rounds * loop_round_length, count_loop(event, 1 + rounds) - overhead);
}

TEST(each_round_is_counted)
{
	struct event event = exact_event();

	for (u64 rounds = 1; rounds <= LONG_LOOP; rounds *= 10)
		expect_exact(&event, rounds);
}

TEST(another_task_is_not_counted)
{
	struct event event = exact_event();
	pid_t rival = MUST(ERRNO(fork()));

	if (!rival) {
		for (;;)
			loop_run(LONG_LOOP); /* on the same CPU */
	}
	expect_exact(&event, LONG_LOOP);
	ASSERT_OK(ERRNO(kill(rival, SIGKILL)));
	ASSERT_OK(ERRNO(waitpid(rival, NULL, 0)));
}

TEST(rotation_of_others_costs_nothing)
{
	struct event event = exact_event();

	for (int i = 0; i < CROWD; i++) {
		struct event other = enabled(flexible(event));

		ASSERT_OPEN(&other, NO_GROUP);
	}
	expect_exact(&event, LONG_LOOP);
}

TEST_HARNESS_MAIN
