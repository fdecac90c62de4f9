// SPDX-License-Identifier: GPL-2.0-only
/* What tells of the kernel or of other users needs CAP_PERFMON, which is enough, or else CAP_SYS_ADMIN. */
/*
 * ABI refusal: exclude_kernel exclude_callchain_kernel PERF_SAMPLE_PHYS_ADDR text_poke namespaces
 * sigtrap
 */
#include "event_code_tests/guarded.h"
#include "harness/lib/test.h"

TABLE_FIXTURE(guarded, enum guarded what;);
VARIANT(guarded, kernel_mode, KERNEL_MODE);
VARIANT(guarded, kernel_callchain, KERNEL_CALLCHAIN);
VARIANT(guarded, physical_addresses, PHYSICAL_ADDRESSES);
VARIANT(guarded, text_pokes, TEXT_POKES);
VARIANT(guarded, whole_cpu, WHOLE_CPU);
VARIANT(guarded, namespace_records, NAMESPACE_RECORDS);

TEST_F(guarded, with_every_other_capability)
{
	drop_privilege(~(1ULL << CAP_PERFMON | 1ULL << CAP_SYS_ADMIN));
	expect_guard(variant->what);
}

TEST_F(guarded, with_cap_perfmon_alone)
{
	REQUIRE_CAPABILITY(CAP_PERFMON);
	drop_privilege(1ULL << CAP_PERFMON);
	expect_guard(variant->what);
}

TEST(cap_sys_admin_stands_in)
{
	REQUIRE_CAPABILITY(CAP_SYS_ADMIN);
	drop_privilege(1ULL << CAP_SYS_ADMIN);
	for (int what = 0; what < NR_GUARDED; what++)
		expect_guard(what);
}

/* An event on a task that the caller, who is left with @keep, may not trace. */
static struct event on_a_stranger(u64 keep)
{
	struct event event = software_event(PERF_COUNT_SW_DUMMY);
	struct child child;

	REQUIRE_CAPABILITY(CAP_PERFMON);
	REQUIRE_CAPABILITY(CAP_KILL);
	require_unprivileged_access();
	/* It keeps capabilities that the caller then lacks. */
	ASSERT_OK(child_fork(&child));
	event.pid = child.pid;
	event.attr.remove_on_exec = 1;
	drop_privilege(keep);
	return event;
}

TEST(cap_perfmon_observes_any_task)
{
	struct event event = on_a_stranger(1ULL << CAP_PERFMON);

	EXPECT_ACCEPTED(event, NO_GROUP);
	drop_privilege(0);
	EXPECT_REFUSED(EACCES, event, NO_GROUP);
}

TEST(sigtrap_on_a_stranger_needs_cap_kill_too)
{
	struct event event = on_a_stranger(1ULL << CAP_PERFMON | 1ULL << CAP_KILL);

	event.attr.sigtrap = 1;
	EXPECT_ACCEPTED(event, NO_GROUP);
	drop_privilege(1ULL << CAP_PERFMON);
	EXPECT_REFUSED(EACCES, event, NO_GROUP);
}

TEST(cap_kill_alone_is_not_enough_for_sigtrap)
{
	struct event event = on_a_stranger(1ULL << CAP_KILL);

	event.attr.sigtrap = 1;
	EXPECT_REFUSED(EACCES, event, NO_GROUP);
	event.pid = 0;
	EXPECT_ACCEPTED(event, NO_GROUP);
}

TEST_HARNESS_MAIN
