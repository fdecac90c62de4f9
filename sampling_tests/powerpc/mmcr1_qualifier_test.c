// SPDX-License-Identifier: GPL-2.0-only
/*
 * The cache selector and the radix scope of an event go to MMCR1, where all counters share them.
 *
 * After mmcr1_sel_unit_cache_test in the kernel's selftests/powerpc/pmu/sampling_tests.
 */
#include "harness/lib/test.h"
#include "sampling_tests/support/powerpc/registers.h"

TABLE_FIXTURE(code, unsigned int cpus; u64 code; u64 cache; u64 radix_scope;);
VARIANT(code, none, .cpus = POWER9_UP, .code = PM_XFER_FROM_SRC(1), .cache = 0, .radix_scope = 0);
VARIANT(code, cache_1, .cpus = POWER9_UP, .code = PM_XFER_FROM_SRC(1) | CODE_CACHE_SEL(1),
	.cache = 1, .radix_scope = 0);
VARIANT(code, cache_2, .cpus = POWER9_UP, .code = PM_XFER_FROM_SRC(1) | CODE_CACHE_SEL(2),
	.cache = 2, .radix_scope = 0);
VARIANT(code, cache_3, .cpus = POWER9_UP, .code = PM_XFER_FROM_SRC(1) | CODE_CACHE_SEL(3),
	.cache = 3, .radix_scope = 0);
VARIANT(code, radix_scope, .cpus = POWER10_UP, .code = RADIX_PTE_EVENT(1), .cache = 0,
	.radix_scope = 1);

TEST_F(code, is_programmed)
{
	struct sample sample = stay_on_cpu_and_sample_code(variant->cpus, variant->code, 0);

	EXPECT_FIELD(variant->cache, &sample, BITS(MMCR1, "DC_IC_QUAL", 16, 17));
	EXPECT_FIELD(variant->radix_scope, &sample, BITS(MMCR1, "RADIX_SCOPE_QUAL", 18, 18));
}

TEST_HARNESS_MAIN
