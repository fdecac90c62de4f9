// SPDX-License-Identifier: GPL-2.0-only
/* The kernel copies no more stack than it is asked for, so a deep chain ends early and says so. */
#include "harness/lib/test.h"
#include "unwind/support/trigger.h"

#define DEPTH 100
#define SMALL_DUMP (128 * sizeof(long))
/* Each ABI here aligns the stack to this or more, so no frame that calls another is smaller. */
#define SMALLEST_FRAME (2 * sizeof(long))

static struct route *record_recursion(unsigned int depth, u32 dump_size)
{
	struct route *route = ROUTE(to_leaf);

	route_extend(route, via_plain, depth);
	trigger_choose(route, TRIGGER_FAULT);
	route->event.attr.sample_stack_user = dump_size;
	record_route(route);
	return route;
}

/* The same depth with a large dump is the control. */
TEST(cut_off_by_the_dump_size)
{
	struct route *small = record_recursion(DEPTH, SMALL_DUMP);
	struct route *large = record_recursion(DEPTH, DUMP_SIZE);
	struct chain chain = route_unwind(small);

	EXPECT_EQ(SMALL_DUMP, small->sample.stack.dyn_size);
	EXPECT_END(CHAIN_CUT_OFF, &chain);
	/* The leaf and to_leaf(), and then at least one via_plain() and at most as many as fit. */
	EXPECT_BETWEEN(3, 2 + SMALL_DUMP / SMALLEST_FRAME, chain.nr);
	EXPECT_FRAMES(chain.nr, small, &chain);

	chain = route_unwind(large);
	EXPECT_ROUTE(large, &chain);
}

TEST(longer_than_a_chain_holds)
{
	struct route *route = record_recursion(CHAIN_MAX, DUMP_SIZE);
	struct chain chain = route_unwind(route);

	EXPECT_END(CHAIN_TOO_LONG, &chain);
	EXPECT_FRAMES(CHAIN_MAX, route, &chain);
}

TEST_HARNESS_MAIN
