// SPDX-License-Identifier: GPL-2.0-only
/*
 * enable_on_exec and remove_on_exec act in the middle of execve(): after the call was entered, and
 * before the new program is announced. A hit on either side belongs to one program, never to both.
 */
/* ABI: enable_on_exec remove_on_exec */
#include "harness/lib/test.h"

TABLE_FIXTURE(event, bool enable_on_exec; bool remove_on_exec; bool inherit;);
VARIANT(event, plain, .inherit = false);
VARIANT(event, enabled_on_exec, .enable_on_exec = true);
VARIANT(event, removed_on_exec, .remove_on_exec = true);
VARIANT(event, inherited, .inherit = true);
VARIANT(event, inherited_and_enabled_on_exec, .enable_on_exec = true, .inherit = true);
VARIANT(event, inherited_and_removed_on_exec, .remove_on_exec = true, .inherit = true);

static void open_pair(struct event events[2], const FIXTURE_VARIANT(event) * variant, pid_t pid)
{
	for (int i = 0; i < 2; i++) {
		events[i].attr.exclude_kernel = 0;
		events[i].attr.disabled = variant->enable_on_exec;
		events[i].attr.enable_on_exec = variant->enable_on_exec;
		events[i].attr.remove_on_exec = variant->remove_on_exec;
		events[i].attr.inherit = variant->inherit;
		events[i].pid = pid;
		ASSERT_OPEN(&events[i], NO_GROUP);
	}
}

TEST_F(event, counts_its_side_of_the_call)
{
	struct event events[2];
	struct child child;

	require_access(ACCESS_KERNEL);
	events[0] = require_tracepoint("syscalls", "sys_enter_execve", "CONFIG_FTRACE_SYSCALLS");
	events[1] = require_tracepoint("sched", "sched_process_exec", "CONFIG_EVENT_TRACING");
	hold_probe(events[0]);
	hold_probe(events[1]);
	forbid_context_swap();
	if (variant->inherit)
		open_pair(events, variant, 0);
	ASSERT_OK(child_fork(&child));
	if (!variant->inherit)
		open_pair(events, variant, child.pid);

	ASSERT_OK(child_exec(&child));
	EXPECT_COUNT(!variant->enable_on_exec, &events[0]);
	EXPECT_COUNT(!variant->remove_on_exec, &events[1]);
	/* From then on, an event that is still there sees both sides. */
	ASSERT_OK(child_exec(&child));
	ASSERT_OK(child_finish(&child));
	EXPECT_COUNT(1 + !variant->enable_on_exec - variant->remove_on_exec, &events[0]);
	EXPECT_COUNT(variant->remove_on_exec ? 0 : 2, &events[1]);
}

TEST_HARNESS_MAIN
