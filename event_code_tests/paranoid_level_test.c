// SPDX-License-Identifier: GPL-2.0-only
/* Each lower kernel.perf_event_paranoid opens one more thing to a task without capabilities. */
/* ABI refusal: exclude_kernel PERF_SAMPLE_RAW */
#include "event_code_tests/guarded.h"
#include "event_code_tests/locked_memory.h"
#include "harness/lib/test.h"

RUN_ALONE;

TABLE_FIXTURE(level, int paranoid;);
VARIANT(level, minus_1, -1);
VARIANT(level, 0, 0);
VARIANT(level, 1, 1);
VARIANT(level, 2, 2);

TEST_F(level, guards_events)
{
	set_kernel_sysctl("perf_event_paranoid", variant->paranoid);
	drop_privilege(0);
	for (int what = 0; what < NR_GUARDED; what++)
		expect_guard(what);
}

TEST_F(level, guards_raw_tracepoint_data)
{
	struct event event;

	set_kernel_sysctl("perf_event_paranoid", variant->paranoid);
	event = sampling(require_tracepoint("sched", "sched_process_exec", "CONFIG_FTRACE"), 0);
	drop_privilege(0);
	ASSERT_OPEN(&event, NO_GROUP);
	EXPECT_OPEN_RESULT(variant->paranoid < 0 ? 0 : EPERM, sampling(event, PERF_SAMPLE_RAW),
			   NO_GROUP);
}

TEST_F(level, guards_locked_memory)
{
	struct ring ring;

	set_kernel_sysctl("perf_event_paranoid", variant->paranoid);
	set_kernel_sysctl("perf_event_mlock_kb", 2 * getpagesize() / 1024);
	become_new_user(0, 0);
	use_ring_pages(ring_allowance());
	EXPECT_ERROR(variant->paranoid < 0 ? 0 : EPERM, map_new_ring(&ring, 0));
}

TEST_HARNESS_MAIN
