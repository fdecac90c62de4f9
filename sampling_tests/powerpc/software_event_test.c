// SPDX-License-Identifier: GPL-2.0-only
/*
 * A software event has the task's registers, but neither branches nor the PMU's registers. Asking
 * for them has crashed kernels with a generic PMU driver or none, so two cases need no driver.
 *
 * After bhrb_no_crash_wo_pmu_test and intr_regs_no_crash_wo_pmu_test in the kernel's
 * selftests/powerpc/pmu/sampling_tests.
 */
#include "harness/lib/test.h"
#include "sampling_tests/support/powerpc/registers.h"

static struct event clock_sampling(u64 registers)
{
	struct event event =
		sampling(software_event(PERF_COUNT_SW_CPU_CLOCK), PERF_SAMPLE_REGS_INTR);

	require_no_lockdown();
	event.attr.sample_period = 200000; /* nanoseconds */
	event.attr.sample_regs_intr = registers;
	return event;
}

TEST(branches_are_refused)
{
	struct event event = clock_sampling(REG_BIT(NIP));

	EXPECT_ACCEPTED(event, NO_GROUP);
	EXPECT_REFUSED(EOPNOTSUPP, with_branches(event, PERF_SAMPLE_BRANCH_ANY), NO_GROUP);
}

/* SIER and MMCRA are among these, and for them the kernel asks the PMU driver. */
TEST(every_basic_register_is_sampled)
{
	struct sample sample = open_group_and_sample(clock_sampling(REG_BIT(MMCR0) - 1), NULL, 0);

	EXPECT_FIELD(1, &sample, MSR_USER);
}

TEST(extended_registers_are_refused)
{
	require_power(POWER9_UP);
	EXPECT_ACCEPTED(clock_sampling(REG_BIT(MMCRA)), NO_GROUP);
	EXPECT_REFUSED(EOPNOTSUPP, clock_sampling(REG_BIT(MMCR0)), NO_GROUP);
}

TEST_HARNESS_MAIN
