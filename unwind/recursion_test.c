// SPDX-License-Identifier: GPL-2.0-only
/* The kernel copies no more stack than it is asked for, so a deep chain ends early and says so. */
#include "harness/lib/test.h"
#include "unwind/trigger.h"

static struct route *recurse(unsigned int depth, u32 dump_size)
{
	struct route *route = ROUTE(to_leaf);

	route_extend(route, via_plain, depth);
	trigger_choose(route, TRIGGER_FAULT);
	route->event.attr.sample_stack_user = dump_size;
	trigger_run(route);
	return route;
}

/* No ABI has a frame of under 16 bytes. */
TEST(cut_off_by_the_dump_size)
{
	struct route *small = recurse(100, 1024), *large = recurse(100, DUMP_SIZE);
	struct chain chain = route_unwind(small);

	EXPECT_EQ(1024, small->sample.stack.dyn_size);
	EXPECT_END(CHAIN_CUT_OFF, &chain);
	EXPECT_BETWEEN(3, 2 + 1024 / 16, chain.nr);
	EXPECT_FRAMES(chain.nr, small, &chain);

	chain = route_unwind(large);
	EXPECT_ROUTE(large, &chain);
}

TEST(longer_than_a_chain_holds)
{
	struct route *route = recurse(CHAIN_MAX, DUMP_SIZE);
	struct chain chain = route_unwind(route);

	EXPECT_END(CHAIN_TOO_LONG, &chain);
	EXPECT_FRAMES(CHAIN_MAX, route, &chain);
}

TEST_HARNESS_MAIN
