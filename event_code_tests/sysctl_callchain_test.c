// SPDX-License-Identifier: GPL-2.0-only
/* Two sysctls size the buffers that all callchain events share, so they change only while there is none. */
/* ABI: PERF_SAMPLE_CALLCHAIN */
/* ABI refusal: sample_max_stack */
#include "harness/lib/test.h"

RUN_ALONE;

#define DEPTH "perf_event_max_stack"
#define CONTEXTS "perf_event_max_contexts_per_stack"
/* Unlike the defaults, PERF_MAX_STACK_DEPTH (127) and PERF_MAX_CONTEXTS_PER_STACK (8). */
#define NEW_DEPTH 33
#define NEW_CONTEXTS 3

static struct event chain_event(void)
{
	struct event event =
		sampling(software_event(PERF_COUNT_SW_CONTEXT_SWITCHES), PERF_SAMPLE_CALLCHAIN);

	require_own_machine();
	event.attr.exclude_kernel = 0;
	return event;
}

TEST(busy_until_the_last_close)
{
	struct event first = chain_event(), second = first;

	ASSERT_OPEN(&first, NO_GROUP);
	ASSERT_OPEN(&second, NO_GROUP);
	event_close(&first);
	EXPECT_ERROR(EBUSY, try_kernel_sysctl(DEPTH, NEW_DEPTH));
	EXPECT_ERROR(EBUSY, try_kernel_sysctl(CONTEXTS, NEW_CONTEXTS));
	EXPECT_NE(NEW_DEPTH, kernel_sysctl(DEPTH));
	event_close(&second);
	EXPECT_OK(try_kernel_sysctl(DEPTH, NEW_DEPTH));
	EXPECT_EQ(NEW_DEPTH, kernel_sysctl(DEPTH));
}

/* A refused event must give the buffers back. The sysctl shows whether it has. */
TEST(event_that_is_too_deep_holds_nothing)
{
	struct event event = chain_event();

	set_kernel_sysctl(DEPTH, NEW_DEPTH);
	event.attr.sample_max_stack = NEW_DEPTH;
	EXPECT_ACCEPTED(event, NO_GROUP);
	event.attr.sample_max_stack = NEW_DEPTH + 1;
	EXPECT_REFUSED(EOVERFLOW, event, NO_GROUP);
	EXPECT_OK(try_kernel_sysctl(DEPTH, NEW_DEPTH + 1));
	EXPECT_ACCEPTED(event, NO_GROUP);
}

/* The clock is checked after the buffers were taken. */
TEST(event_that_is_refused_late_holds_nothing)
{
	struct event event = chain_event();

	EXPECT_ACCEPTED(event, NO_GROUP);
	event.attr.use_clockid = 1;
	event.attr.clockid = -1;
	EXPECT_REFUSED(EINVAL, event, NO_GROUP);
	EXPECT_OK(try_kernel_sysctl(DEPTH, NEW_DEPTH));
}

/* Only the original event counts as a user of the buffers. */
TEST(inherited_copy_neither_holds_nor_frees)
{
	struct event event = inherited(chain_event());
	struct child gone, staying;

	ASSERT_OPEN(&event, NO_GROUP);
	ASSERT_OK(child_fork(&gone));
	ASSERT_OK(child_finish(&gone));
	EXPECT_ERROR(EBUSY, try_kernel_sysctl(DEPTH, NEW_DEPTH));
	ASSERT_OK(child_thread(&staying));
	event_close(&event);
	EXPECT_OK(try_kernel_sysctl(DEPTH, NEW_DEPTH));
}

struct shape {
	int addresses, contexts;
};

/* Of the chain of a task that goes to sleep: several kernel frames, then user mode. */
static struct shape sleeper_chain(void)
{
	struct event event = chain_event();
	struct shape shape = {};
	struct callchain chain;
	struct ring ring;

	ASSERT_RECORDING(&event, &ring, 2);
	ENABLE(&event);
	while (!COUNT(&event))
		usleep(100);
	DISABLE(&event);
	chain = NEXT_SAMPLE(&ring).callchain;
	for (u64 i = 0; i < chain.nr; i++) {
		/* The highest values are no addresses: each marks the start of a mode's frames. */
		if (chain.ips[i] >= (u64)PERF_CONTEXT_MAX)
			shape.contexts++;
		else
			shape.addresses++;
	}
	ring_unmap(&ring);
	event_close(&event);
	return shape;
}

TEST(max_stack_is_the_default_depth)
{
	set_kernel_sysctl(DEPTH, 64);
	EXPECT_LT(2, sleeper_chain().addresses);
	set_kernel_sysctl(DEPTH, 2);
	EXPECT_EQ(2, sleeper_chain().addresses);
}

TEST(max_contexts_ends_the_chain)
{
	set_kernel_sysctl(CONTEXTS, 2);
	EXPECT_EQ(2, sleeper_chain().contexts);
	set_kernel_sysctl(CONTEXTS, 1);
	EXPECT_EQ(1, sleeper_chain().contexts);
}

TEST(negative_sizes_are_refused)
{
	set_kernel_sysctl(DEPTH, NEW_DEPTH);
	EXPECT_ERROR(EINVAL, try_kernel_sysctl(DEPTH, -1));
	EXPECT_ERROR(EINVAL, try_kernel_sysctl(CONTEXTS, -1));
	EXPECT_EQ(NEW_DEPTH, kernel_sysctl(DEPTH));
}

TEST_HARNESS_MAIN
