// SPDX-License-Identifier: GPL-2.0-only
/* Tools build event codes from the fields in sysfs, so those must be where the driver reads them. */
#include "harness/lib/test.h"

#include "event_code_tests/support/powerpc/codes.h"

TEST(sysfs_gives_each_field_its_bits)
{
	for (enum power_field field = 0; field < POWER_FIELDS; field++) {
		struct power_layout at = power_layout(field);
		const struct pmu_format *format = pmu_find_format(machine_pmu("cpu"), at.name);
		u64 expected = ((1ULL << at.width) - 1) << at.shift;
		u64 mask = format ? format->mask : 0;
		unsigned int word = format ? format->word : 0;

		EXPECT_THAT(mask == expected && word == at.word,
			    "%s: expected %#llx of word %u, got %#llx of word %u", at.name,
			    expected, at.word, mask, word);
	}
}

TEST_HARNESS_MAIN
