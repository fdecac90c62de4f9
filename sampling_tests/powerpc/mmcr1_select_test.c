// SPDX-License-Identifier: GPL-2.0-only
/*
 * An event's unit, combine and selector go to its own counter's fields of MMCR1, and no other's.
 *
 * After mmcr1_comb_test and mmcr1_sel_unit_cache_test in the kernel's
 * selftests/powerpc/pmu/sampling_tests.
 */
#include "harness/lib/test.h"
#include "sampling_tests/support/powerpc/registers.h"

/* The codes need not be events that exist. Their fields differ, so that none can pass for another. */
#define CODE(pmc, unit, combine, selector) \
	(CODE_PMC(pmc) | CODE_UNIT(unit) | CODE_COMBINE(combine) | (selector))

struct selection {
	u64 unit, combine, selector;
};

static void expect_selections(const struct sample *sample, const struct selection expected[4])
{
	for (int pmc = 1; pmc <= PROGRAMMABLE_PMCS; pmc++, expected++) {
		EXPECT_FIELD(expected->unit, sample, PER_PMC(MMCR1, "PMCxUNIT", 0, 4, pmc));
		EXPECT_FIELD(expected->combine, sample, PER_PMC(MMCR1, "PMCxCOMB", 24, 2, pmc));
		EXPECT_FIELD(expected->selector, sample, PER_PMC(MMCR1, "PMCxSEL", 32, 8, pmc));
	}
}

TABLE_FIXTURE(code, u64 code; struct selection pmcs[4];);
VARIANT(code, pmc1, .code = CODE(1, 0xc, 0, 0x40),
	.pmcs[0] = { .unit = 0xc, .combine = 0, .selector = 0x40 });
VARIANT(code, pmc2, .code = CODE(2, 0x3, 1, 0xbf),
	.pmcs[1] = { .unit = 0x3, .combine = 1, .selector = 0xbf });
VARIANT(code, pmc3, .code = CODE(3, 0xd, 3, 0x54),
	.pmcs[2] = { .unit = 0xd, .combine = 3, .selector = 0x54 });
VARIANT(code, pmc4, .code = CODE(4, 0x6, 2, 0x80),
	.pmcs[3] = { .unit = 0x6, .combine = 2, .selector = 0x80 });
VARIANT(code, any_pmc, .code = CODE(0, 0xc, 2, 0xa4),
	.pmcs[0] = { .unit = 0xc, .combine = 2, .selector = 0xa4 });
VARIANT(code, pmc6_has_no_fields, .code = PM_RUN_CYC);

TEST_F(code, selects_on_one_counter)
{
	struct sample sample = stay_on_cpu_and_sample_code(POWER9_UP, variant->code, 0);

	expect_selections(&sample, variant->pmcs);
}

TEST(an_event_for_any_pmc_gets_the_one_that_is_left)
{
	const struct event siblings[] = { raw_event(CODE(0, 0xc, 2, 0xa4)),
					  raw_event(CODE(4, 0xe, 1, 0x4c)),
					  raw_event(CODE(1, 0xc, 0, 0x40)),
					  raw_event(CODE(2, 0x3, 3, 0xbf)) };
	const struct selection expected[] = { { .unit = 0xc, .combine = 0, .selector = 0x40 },
					      { .unit = 0x3, .combine = 3, .selector = 0xbf },
					      { .unit = 0xc, .combine = 2, .selector = 0xa4 },
					      { .unit = 0xe, .combine = 1, .selector = 0x4c } };
	struct sample sample =
		open_group_and_sample(stay_on_cpu_with_sampler(POWER9_UP, PM_RUN_INST_CMPL),
				      siblings, ARRAY_SIZE(siblings));

	expect_selections(&sample, expected);
}

TEST_HARNESS_MAIN
