// SPDX-License-Identifier: GPL-2.0-only
/* The cache selector and the radix scope of an event go to MMCR1, where all counters share them. */
#include "harness/lib/test.h"
#include "sampling_tests/powerpc/registers.h"

TABLE_FIXTURE(code, unsigned int cpus; u64 code; u64 cache; u64 radix_scope;);
VARIANT(code, none, POWER9_UP, 0x01c040, 0, 0);
VARIANT(code, cache_1, POWER9_UP, 0x11c040, 1, 0);
VARIANT(code, cache_2, POWER9_UP, 0x21c040, 2, 0);
VARIANT(code, cache_3, POWER9_UP, 0x31c040, 3, 0);
VARIANT(code, radix_scope, POWER10_UP, 0x014242, 0, 1);

TEST_F(code, is_programmed)
{
	struct sample sample = sample_beside(variant->cpus, variant->code, 0);

	EXPECT_FIELD(variant->cache, &sample, BITS(MMCR1, "DC_IC_QUAL", 16, 17));
	EXPECT_FIELD(variant->radix_scope, &sample, BITS(MMCR1, "RADIX_SCOPE_QUAL", 18, 18));
}

TEST_HARNESS_MAIN
