// SPDX-License-Identifier: GPL-2.0-only
/*
 * Without random sampling, MMCRA says what updates the sampled data address. The hardware needs a
 * mode then, so 0 in a code means 2, a data cache miss. With a marked event, the field must be 0.
 */
#include "harness/lib/test.h"
#include "sampling_tests/powerpc/registers.h"

#define SDAR_MODE BITS(MMCRA, "SDAR_MODE", 20, 21)

TABLE_FIXTURE(mode, u64 asked; u64 programmed;);
VARIANT(mode, unset, 0, 2);
VARIANT(mode, one, 1, 1);
VARIANT(mode, two, 2, 2);
VARIANT(mode, three, 3, 3);

static struct event sampler_with(u64 mode)
{
	return power_with(require_sampler(POWER9_UP, counting_code(1)), POWER_SDAR_MODE, mode);
}

TEST_F(mode, is_programmed)
{
	struct sample sample = sample_group(sampler_with(variant->asked), NULL, 0);

	EXPECT_FIELD(variant->programmed, &sample, SDAR_MODE);
}

TEST(a_marked_event_clears_it_for_the_group)
{
	/* One unmarked event comes before it, and one after. */
	const struct event siblings[] = { raw_event(0x35340401e0), raw_event(counting_code(2)) };
	struct sample sample = sample_group(sampler_with(3), siblings, 2);

	EXPECT_FIELD(0, &sample, SDAR_MODE);
}

TEST_HARNESS_MAIN
