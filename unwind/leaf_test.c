// SPDX-License-Identifier: GPL-2.0-only
/*
 * A leaf has no frame, so only the sampled registers lead to its caller. Each kind of event enters
 * the kernel by a path of its own, and each path must hand perf the registers of user mode.
 */
#include "harness/lib/test.h"
#include "unwind/support/trigger.h"

TABLE_FIXTURE(trigger, enum trigger trigger;);
VARIANT(trigger, fault, .trigger = TRIGGER_FAULT);
VARIANT(trigger, watchpoint, .trigger = TRIGGER_WATCHPOINT);
VARIANT(trigger, breakpoint, .trigger = TRIGGER_BREAKPOINT);
VARIANT(trigger, uprobe, .trigger = TRIGGER_UPROBE);
VARIANT(trigger, cpu_clock, .trigger = TRIGGER_CLOCK);

TEST_F(trigger, leaf_and_its_callers)
{
	struct route *route = ROUTE(via_frame_pointer, via_plain, to_leaf);
	struct chain chain;
	u64 sp;

	trigger_choose(route, variant->trigger);
	record_route(route);
	chain = route_unwind(route);
	EXPECT_ROUTE(route, &chain);
	EXPECT_EQ(route->sample.ip, chain.ips[0]);
	ASSERT_OK(sample_reg(&route->sample.regs_user, arch_sp_reg, &sp));
	EXPECT_EQ(route->report->sp, sp);
}

TEST_HARNESS_MAIN
