// SPDX-License-Identifier: GPL-2.0-only
/*
 * PERF_SAMPLE_CALLCHAIN has the kernel follow the frame pointers of user mode. Where they exist, it
 * must find the same return addresses as the unwind tables give for the same sample.
 */
#include "harness/lib/test.h"
#include "unwind/support/trigger.h"

#define DEPTH 6
/* With to_leaf()'s return address, the leaf's, and the leaf itself. */
#define FRAMES (DEPTH + 3)

TEST(kernel_and_tables_agree)
{
	struct route *route = ROUTE(to_leaf);
	const struct callchain *callchain = &route->sample.callchain;
	unsigned int next = 1; /* after the marker */
	struct chain chain;

	route_extend(route, via_frame_pointer, DEPTH);
	trigger_choose(route, TRIGGER_FAULT);
	REQUIRE(kernel_sysctl("perf_event_max_stack") >= FRAMES,
		"needs kernel.perf_event_max_stack of %d or more", FRAMES);
	route->event.attr.sample_type |= PERF_SAMPLE_CALLCHAIN;
	route->event.attr.exclude_callchain_kernel = 1;
	record_route(route);
	chain = route_unwind(route);
	ASSERT_TRUE(EXPECT_ROUTE(route, &chain));

	ASSERT_GE(callchain->nr, route->nr_frames + !callchain_missed_frame);
	EXPECT_EQ((u64)PERF_CONTEXT_USER, callchain->ips[0]);
	/* The leaf saves no frame pointer, so a walk of them may pass over a caller. */
	for (unsigned int i = 0; i < route->nr_frames; i++)
		if (!i || i != callchain_missed_frame)
			EXPECT_EQ(chain.ips[i], callchain->ips[next++]);
}

TEST_HARNESS_MAIN
