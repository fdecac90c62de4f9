// SPDX-License-Identifier: GPL-2.0-only
/* Where frame pointers exist, the kernel's walk of them finds what the tables do. */
#include "harness/lib/test.h"
#include "unwind/trigger.h"

#define DEPTH 6

TEST(kernel_and_tables_agree)
{
	struct route *route = ROUTE(to_leaf);
	const struct callchain *callchain = &route->sample.callchain;
	unsigned int next = 1;
	struct chain chain;

	route_extend(route, via_frame_pointer, DEPTH);
	trigger_choose(route, TRIGGER_FAULT);
	REQUIRE(kernel_sysctl("perf_event_max_stack") >= DEPTH + 3,
		"needs kernel.perf_event_max_stack of %d or more", DEPTH + 3);
	route->event.attr.sample_type |= PERF_SAMPLE_CALLCHAIN;
	route->event.attr.exclude_callchain_kernel = 1;
	trigger_run(route);
	chain = route_unwind(route);
	ASSERT_TRUE(EXPECT_ROUTE(route, &chain));

	ASSERT_GE(callchain->nr, route->nr_frames + callchain_has_leaf_caller);
	EXPECT_EQ((u64)PERF_CONTEXT_USER, callchain->ips[0]);
	for (unsigned int i = 0; i < route->nr_frames; i++)
		if (i != 1 || callchain_has_leaf_caller)
			EXPECT_EQ(chain.ips[i], callchain->ips[next++]);
}

TEST_HARNESS_MAIN
