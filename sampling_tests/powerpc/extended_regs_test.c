// SPDX-License-Identifier: GPL-2.0-only
/*
 * Beyond the task's registers, a sample can carry those of the PMU that this CPU has.
 *
 * After check_extended_reg_test in the kernel's selftests/powerpc/pmu/sampling_tests.
 */
/* ABI: sample_regs_intr PERF_SAMPLE_REGS_INTR */
#include "harness/lib/test.h"
#include "sampling_tests/support/powerpc/registers.h"

static struct event asking_for(u64 mask)
{
	struct event event = sampling(raw_event(PM_RUN_INST_CMPL), PERF_SAMPLE_REGS_INTR);

	require_no_lockdown();
	event.attr.sample_regs_intr = mask;
	return event;
}

TEST(only_this_cpus_registers_are_offered)
{
	u64 offered = REGS_COMMON | (require_power(POWER9_UP) == POWER9 ? 0 : REGS_ISA_3_1);

	for (int bit = 0; bit < 64; bit++) {
		EXPECT_OPEN_RESULT(offered >> bit & 1 ? 0 : EINVAL, asking_for(1ULL << bit),
				   NO_GROUP)
		{
			TH_LOG("register %d", bit);
		}
	}
	EXPECT_REFUSED(EINVAL, asking_for(0), NO_GROUP);
}

TEST(a_sample_holds_just_those_asked_for)
{
	struct event event = stay_on_cpu_with_sampler(POWER9_UP, counting_code(1));
	struct sample sample;

	event.attr.sample_regs_intr = REG_BIT(NIP) | REG_BIT(MMCR1);
	sample = open_group_and_sample(event, NULL, 0);
	EXPECT_EQ(PERF_SAMPLE_REGS_ABI_64, sample.regs_intr.abi);
	/* MMCR1 comes second, and holds nothing but PMC1's selector, in its bits 32:39. */
	EXPECT_EQ((u64)PM_CYC << (63 - 39), sample.regs_intr.values[1]);
}

TABLE_FIXTURE(counter, int pmc;);
VARIANT(counter, pmc1, .pmc = 1);
VARIANT(counter, pmc2, .pmc = 2);
VARIANT(counter, pmc3, .pmc = 3);
VARIANT(counter, pmc4, .pmc = 4);
VARIANT(counter, pmc5, .pmc = 5);
VARIANT(counter, pmc6, .pmc = 6);

/* A counter overflows when the highest of its 32 bits is set. The kernel then sets it back. */
TEST_F(counter, is_sampled_as_it_overflowed)
{
	struct sample sample = open_group_and_sample(
		stay_on_cpu_with_sampler(POWER9_UP, counting_code(variant->pmc)), NULL, 0);
	struct field overflow = BITS(PMC1, "overflow, of PMC1 to PMC6 in turn", 32, 32);

	for (int pmc = 1; pmc <= ALL_PMCS; pmc++, overflow.reg++)
		EXPECT_FIELD(pmc == variant->pmc, &sample, overflow);
	EXPECT_FIELD(1, &sample, MSR_USER);
}

TEST_HARNESS_MAIN
