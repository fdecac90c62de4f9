// SPDX-License-Identifier: GPL-2.0-only
/* A cache event is counted, or unsupported (EOPNOTSUPP), or makes no sense (EINVAL). */
#include "harness/lib/test.h"

#include "event_code_tests/powerpc/codes.h"

/* Access and miss for read, write and prefetch: y is counted, - unsupported, x senseless. */
TABLE_FIXTURE(cache, u64 id; const char *power9; const char *power10; const char *power10_dd1;);
VARIANT(cache, l1d, PERF_COUNT_HW_CACHE_L1D, "yy -y y-", "yy -y y-");
VARIANT(cache, l1i, PERF_COUNT_HW_CACHE_L1I, "yy yx y-", "yy yx y-");
VARIANT(cache, last_level, PERF_COUNT_HW_CACHE_LL, "yy -- y-", "yy yy y-", "yy xx x-");
VARIANT(cache, dtlb, PERF_COUNT_HW_CACHE_DTLB, "-y xx xx", "-y xx xx");
VARIANT(cache, itlb, PERF_COUNT_HW_CACHE_ITLB, "-y xx xx", "-y xx xx");
VARIANT(cache, branch, PERF_COUNT_HW_CACHE_BPU, "yy xx xx", "yy xx xx");
VARIANT(cache, node, PERF_COUNT_HW_CACHE_NODE, "xx xx xx", "xx xx xx");

static struct event cache_event(u64 id, u64 operation, u64 result)
{
	return typed_event(PERF_TYPE_HW_CACHE, id | operation << 8 | result << 16);
}

TEST_F(cache, has_these_events)
{
	const char *row = require_power(POWER9_UP) == POWER9 ? variant->power9 : variant->power10;

	if (power10_dd1() && variant->power10_dd1)
		row = variant->power10_dd1;
	EXPECT_ACCEPTED(cache_event(0, 0, 0), NO_GROUP);
	for (int operation = 0; operation < 3; operation++)
		for (int result = 0; result < 2; result++) {
			char kind = row[3 * operation + result];

			EXPECT_OPEN_RESULT(kind == 'y' ? 0 :
					   kind == '-' ? EOPNOTSUPP :
							 EINVAL,
					   cache_event(variant->id, operation, result), NO_GROUP);
		}
}

TEST(each_part_has_a_limit)
{
	require_power(POWER9_UP);
	EXPECT_ACCEPTED(cache_event(0, 0, 0), NO_GROUP);
	EXPECT_REFUSED(EINVAL, cache_event(PERF_COUNT_HW_CACHE_MAX, 0, 0), NO_GROUP);
	EXPECT_REFUSED(EINVAL, cache_event(0, PERF_COUNT_HW_CACHE_OP_MAX, 0), NO_GROUP);
	EXPECT_REFUSED(EINVAL, cache_event(0, 0, PERF_COUNT_HW_CACHE_RESULT_MAX), NO_GROUP);
}

TEST_HARNESS_MAIN
