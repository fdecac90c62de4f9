// SPDX-License-Identifier: GPL-2.0-only
/*
 * The kernel cannot read unwind tables, so it hands over the registers and the top of the stack.
 * They must be enough to unwind any frame that has tables: "perf record --call-graph dwarf" rests
 * on that.
 */
#include <sys/auxv.h>

#include "harness/lib/test.h"
#include "unwind/support/trigger.h"

static struct chain record_and_expect_whole(struct route *route)
{
	struct chain chain = record_fault_and_unwind(route);

	ASSERT_TRUE(EXPECT_ROUTE(route, &chain));
	return chain;
}

TEST(no_frame_pointer)
{
	record_and_expect_whole(ROUTE(via_plain, via_plain, via_plain, via_plain, to_leaf));
}

/* The relay spoils the frame pointer, so libunwind's fallback cannot make this pass. */
TEST(frame_that_only_cfi_describes)
{
	struct route *route = ROUTE(via_frame_pointer, via_relay, via_plain, via_relay, to_leaf);

	route->relay = frame_cfi_only;
	record_and_expect_whole(route);
}

TEST(through_libc)
{
	struct route *route = ROUTE(via_plain, via_libc, to_leaf);
	struct chain chain = record_and_expect_whole(route);
	bool is_static = !getauxval(AT_BASE);

	/* The leaf, to_leaf(), the callback, lfind(): only a static program has them in one map. */
	EXPECT_EQ(is_static,
		  maps_find(route->maps, chain.ips[3]) == maps_find(route->maps, chain.ips[0]));
}

/* The interrupted registers are in a frame that the kernel put on the stack, and so in the dump. */
TEST(signal_frame)
{
	record_and_expect_whole(
		ROUTE(via_plain, via_frame_pointer, via_signal, via_plain, to_leaf));
}

/* libunwind alone would follow the frame pointer, and call that a success. */
TEST(function_without_tables_ends_the_chain)
{
	struct route *route = ROUTE(via_frame_pointer, via_relay, to_leaf);
	struct chain chain;

	route->relay = frame_no_tables;
	chain = record_fault_and_unwind(route);
	/* The leaf, to_leaf(), the relay. */
	EXPECT_EQ(3, chain.nr);
	EXPECT_FRAMES(3, route, &chain);
	EXPECT_END(CHAIN_NO_TABLES, &chain);
}

TEST_HARNESS_MAIN
