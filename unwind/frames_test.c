// SPDX-License-Identifier: GPL-2.0-only
/* A sample's registers and stack copy are enough to unwind any frame that has tables. */
#include <sys/auxv.h>

#include "harness/lib/test.h"
#include "unwind/trigger.h"

static struct chain expect_whole(struct route *route)
{
	struct chain chain = unwind_at_fault(route);

	ASSERT_TRUE(EXPECT_ROUTE(route, &chain));
	return chain;
}

TEST(no_frame_pointer)
{
	expect_whole(ROUTE(via_plain, via_plain, via_plain, via_plain, to_leaf));
}

TEST(frame_that_only_cfi_describes)
{
	struct route *route = ROUTE(via_frame_pointer, via_relay, via_plain, via_relay, to_leaf);

	route->relay = frame_cfi_only;
	expect_whole(route);
}

TEST(through_libc)
{
	struct route *route = ROUTE(via_plain, via_libc, to_leaf);
	struct chain chain = expect_whole(route);
	bool is_static = !getauxval(AT_BASE);

	/* The leaf, to_leaf(), the callback, lfind(). */
	EXPECT_EQ(is_static,
		  maps_find(route->maps, chain.ips[3]) == maps_find(route->maps, chain.ips[0]));
}

TEST(signal_frame)
{
	expect_whole(ROUTE(via_plain, via_frame_pointer, via_signal, via_plain, to_leaf));
}

/* libunwind alone would follow the frame pointer, and call that a success. */
TEST(function_without_tables_ends_the_chain)
{
	struct route *route = ROUTE(via_frame_pointer, via_relay, to_leaf);
	struct chain chain;

	route->relay = frame_no_tables;
	chain = unwind_at_fault(route);
	EXPECT_EQ(3, chain.nr);
	EXPECT_FRAMES(3, route, &chain);
	EXPECT_END(CHAIN_NO_TABLES, &chain);
}

TEST_HARNESS_MAIN
