// SPDX-License-Identifier: GPL-2.0-only
/*
 * MMCR0 lets the counters in use raise an alert, and freezes PMC5 and PMC6 when they are idle.
 *
 * After mmcr0_*_test in the kernel's selftests/powerpc/pmu/sampling_tests.
 */
#include "harness/lib/test.h"
#include "sampling_tests/support/powerpc/registers.h"

#define PMC1_ALERTS BITS(MMCR0, "PMC1CE", 48, 48)
#define OTHERS_ALERT BITS(MMCR0, "PMCjCE", 49, 49)
#define FREEZE_5_AND_6 BITS(MMCR0, "FC56", 59, 59)

TABLE_FIXTURE(counter, int pmc;);
VARIANT(counter, pmc1, .pmc = 1);
VARIANT(counter, pmc2, .pmc = 2);
VARIANT(counter, pmc3, .pmc = 3);
VARIANT(counter, pmc4, .pmc = 4);
VARIANT(counter, pmc5, .pmc = 5);
VARIANT(counter, pmc6, .pmc = 6);

static struct sample stay_on_cpu_and_sample_pmc(unsigned int cpus, int pmc)
{
	return open_group_and_sample(stay_on_cpu_with_sampler(cpus, counting_code(pmc)), NULL, 0);
}

/*
 * The alert has occurred (PMAO) and disabled further ones (PMAE). The driver asked that it freeze the
 * counters (FCECE), and it has (FC), so that the handler reads them as they were.
 */
TEST_F(counter, an_overflow_raises_one_alert)
{
	struct sample sample = stay_on_cpu_and_sample_pmc(POWER9_UP, variant->pmc);

	EXPECT_FIELD(1, &sample, BITS(MMCR0, "PMAO", 56, 56));
	EXPECT_FIELD(0, &sample, BITS(MMCR0, "PMAE", 37, 37));
	EXPECT_FIELD(1, &sample, BITS(MMCR0, "FCECE", 38, 38));
	EXPECT_FIELD(1, &sample, BITS(MMCR0, "FC", 32, 32));
}

TEST_F(counter, only_what_it_needs_is_on)
{
	struct sample sample = stay_on_cpu_and_sample_pmc(POWER9_UP, variant->pmc);

	EXPECT_FIELD(variant->pmc == 1, &sample, PMC1_ALERTS);
	EXPECT_FIELD(variant->pmc != 1, &sample, OTHERS_ALERT);
	EXPECT_FIELD(variant->pmc <= PROGRAMMABLE_PMCS, &sample, FREEZE_5_AND_6);
}

TEST(a_group_gets_what_each_member_needs)
{
	struct sample sample = stay_on_cpu_and_sample_code(POWER9_UP, counting_code(1), 0);

	EXPECT_FIELD(1, &sample, PMC1_ALERTS);
	EXPECT_FIELD(1, &sample, OTHERS_ALERT);
	EXPECT_FIELD(0, &sample, FREEZE_5_AND_6);
}

/* From POWER10 on, PMC5 and PMC6 are the generic instructions and cycles, idle or not. */
TEST(pmc5_and_pmc6_ignore_the_run_latch_from_power10)
{
	struct sample sample = stay_on_cpu_and_sample_pmc(POWER9_UP, 5);

	EXPECT_FIELD(require_power(POWER9_UP) != POWER9, &sample, BITS(MMCR0, "CC56RUN", 55, 55));
}

/* With PMCC at 0, user mode may still read the counters, unless PMCCEXT is set. */
TEST(user_mode_cannot_read_the_pmu_from_power10)
{
	struct sample sample = stay_on_cpu_and_sample_pmc(POWER9_UP, 4);

	EXPECT_FIELD(0, &sample, BITS(MMCR0, "PMCC", 44, 45));
	EXPECT_FIELD(require_power(POWER9_UP) != POWER9, &sample, BITS(MMCR0, "PMCCEXT", 54, 54));
}

TEST_HARNESS_MAIN
