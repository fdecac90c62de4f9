// SPDX-License-Identifier: GPL-2.0-only
/* An event's unit, combine and selector go to its own counter's fields of MMCR1, and no other's. */
#include "harness/lib/test.h"
#include "sampling_tests/powerpc/registers.h"

struct selection {
	u64 unit, combine, selector;
};

static void expect_selections(const struct sample *sample, const struct selection expected[4])
{
	for (int pmc = 1; pmc <= 4; pmc++, expected++) {
		EXPECT_FIELD(expected->unit, sample, PER_PMC(MMCR1, "PMCxUNIT", 0, 4, pmc));
		EXPECT_FIELD(expected->combine, sample, PER_PMC(MMCR1, "PMCxCOMB", 24, 2, pmc));
		EXPECT_FIELD(expected->selector, sample, PER_PMC(MMCR1, "PMCxSEL", 32, 8, pmc));
	}
}

TABLE_FIXTURE(code, u64 code; struct selection pmcs[4];);
VARIANT(code, pmc1, 0x1c040, .pmcs[0] = { 0xc, 0, 0x40 });
VARIANT(code, pmc2, 0x234bf, .pmcs[1] = { 0x3, 1, 0xbf });
VARIANT(code, pmc3, 0x3dc54, .pmcs[2] = { 0xd, 3, 0x54 });
VARIANT(code, pmc4, 0x46880, .pmcs[3] = { 0x6, 2, 0x80 });
VARIANT(code, any_pmc, 0x0c8a4, .pmcs[0] = { 0xc, 2, 0xa4 });
VARIANT(code, pmc6_has_no_fields, RUN_CYCLES);

TEST_F(code, selects_on_one_counter)
{
	struct sample sample = sample_beside(POWER9_UP, variant->code, 0);

	expect_selections(&sample, variant->pmcs);
}

TEST(an_event_for_any_pmc_gets_the_one_that_is_left)
{
	const struct event siblings[] = { raw_event(0x0c8a4), raw_event(0x4e44c),
					  raw_event(0x1c040), raw_event(0x23cbf) };
	const struct selection expected[] = {
		{ 0xc, 0, 0x40 }, { 0x3, 3, 0xbf }, { 0xc, 2, 0xa4 }, { 0xe, 1, 0x4c }
	};
	struct sample sample =
		sample_group(require_sampler(POWER9_UP, RUN_INSTRUCTIONS), siblings, 4);

	expect_selections(&sample, expected);
}

TEST_HARNESS_MAIN
