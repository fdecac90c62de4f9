// SPDX-License-Identifier: GPL-2.0-only
/*
 * Only a hardware PMU records branches, and the others say EOPNOTSUPP. A request that makes no sense
 * on any PMU gets EINVAL instead, so that a tool can tell the two apart.
 */
/*
 * ABI refusal: branch_sample_type PERF_SAMPLE_BRANCH_STACK PERF_SAMPLE_BRANCH_USER
 * PERF_SAMPLE_BRANCH_KERNEL PERF_SAMPLE_BRANCH_HV
 */
#include "harness/lib/test.h"

#define USER_BRANCHES (PERF_SAMPLE_BRANCH_USER | PERF_SAMPLE_BRANCH_ANY)

static void expect_answer(int error, struct event event, u64 branch_sample_type)
{
	event.attr.branch_sample_type = branch_sample_type;
	EXPECT_ACCEPTED(sampling(event, 0), NO_GROUP);
	EXPECT_OPEN_RESULT(error, sampling(event, PERF_SAMPLE_BRANCH_STACK), NO_GROUP);
}

ALL_SOURCES;

TEST_F(source, records_no_branches)
{
	expect_answer(EOPNOTSUPP, self->event, USER_BRANCHES);
}

TEST(clocks_record_no_branches)
{
	expect_answer(EOPNOTSUPP, software_event(PERF_COUNT_SW_CPU_CLOCK), USER_BRANCHES);
	expect_answer(EOPNOTSUPP, software_event(PERF_COUNT_SW_TASK_CLOCK), USER_BRANCHES);
}

/* Bit 62 is far above PERF_SAMPLE_BRANCH_MAX. */
TEST(unknown_bit)
{
	expect_answer(EINVAL, software_event(PERF_COUNT_SW_DUMMY), USER_BRANCHES | 1ULL << 62);
}

/* USER, KERNEL and HV say where; at least one other bit must say which branches. */
TEST(a_mode_alone_names_no_branch)
{
	expect_answer(EINVAL, software_event(PERF_COUNT_SW_DUMMY), PERF_SAMPLE_BRANCH_USER);
	expect_answer(EINVAL, software_event(PERF_COUNT_SW_DUMMY), 0);
}

/* Returns what a request for the kernel's branches must now get. */
static int drop_all_privilege(void)
{
	require_unprivileged_access();
	drop_privilege(0);
	return has_access(ACCESS_KERNEL) ? EOPNOTSUPP : EACCES;
}

/* They hold kernel addresses. The privilege is checked before any PMU is asked. */
TEST(kernel_and_hypervisor_branches_need_privilege)
{
	struct event event = software_event(PERF_COUNT_SW_DUMMY);
	int error = drop_all_privilege();

	expect_answer(EOPNOTSUPP, event, USER_BRANCHES);
	expect_answer(error, event, USER_BRANCHES | PERF_SAMPLE_BRANCH_KERNEL);
	expect_answer(error, event, USER_BRANCHES | PERF_SAMPLE_BRANCH_HV);
}

/*
 * With no mode named, the kernel takes those that the event does not exclude, and checks them too.
 */
TEST(modes_default_to_those_of_the_event)
{
	struct event event = software_event(PERF_COUNT_SW_DUMMY);
	int error = drop_all_privilege();

	expect_answer(EOPNOTSUPP, event, PERF_SAMPLE_BRANCH_ANY);
	event.attr.exclude_hv = 0;
	expect_answer(error, event, PERF_SAMPLE_BRANCH_ANY);
}

TEST_HARNESS_MAIN
