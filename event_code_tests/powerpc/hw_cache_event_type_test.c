// SPDX-License-Identifier: GPL-2.0-only
/*
 * A cache event is counted, or unsupported (EOPNOTSUPP), or makes no sense (EINVAL).
 *
 * After hw_cache_event_type_test in the kernel's selftests/powerpc/pmu/event_code_tests.
 */
#include "harness/lib/test.h"

#include "event_code_tests/support/powerpc/codes.h"

/*
 * Access and miss for read, write and prefetch: y is counted, - unsupported, x senseless. These are
 * a code, 0 and -1 in the driver's table of cache events. POWER10's first revision differs in one row.
 */
TABLE_FIXTURE(cache, u64 id; const char *power9; const char *power10; const char *power10_dd1;);
VARIANT(cache, l1d, .id = PERF_COUNT_HW_CACHE_L1D, .power9 = "yy -y y-", .power10 = "yy -y y-");
VARIANT(cache, l1i, .id = PERF_COUNT_HW_CACHE_L1I, .power9 = "yy yx y-", .power10 = "yy yx y-");
VARIANT(cache, last_level, .id = PERF_COUNT_HW_CACHE_LL, .power9 = "yy -- y-",
	.power10 = "yy yy y-", .power10_dd1 = "yy xx x-");
VARIANT(cache, dtlb, .id = PERF_COUNT_HW_CACHE_DTLB, .power9 = "-y xx xx", .power10 = "-y xx xx");
VARIANT(cache, itlb, .id = PERF_COUNT_HW_CACHE_ITLB, .power9 = "-y xx xx", .power10 = "-y xx xx");
VARIANT(cache, branch, .id = PERF_COUNT_HW_CACHE_BPU, .power9 = "yy xx xx", .power10 = "yy xx xx");
VARIANT(cache, node, .id = PERF_COUNT_HW_CACHE_NODE, .power9 = "xx xx xx", .power10 = "xx xx xx");

/* The encoding is that of perf_event_open(2). */
static struct event cache_event(u64 id, u64 operation, u64 result)
{
	return typed_event(PERF_TYPE_HW_CACHE, id | operation << 8 | result << 16);
}

static int answer_for(char kind)
{
	if (kind == 'y')
		return 0;
	return kind == '-' ? EOPNOTSUPP : EINVAL;
}

TEST_F(cache, has_these_events)
{
	const char *row = require_power(POWER9_UP) == POWER9 ? variant->power9 : variant->power10;

	if (power10_dd1() && variant->power10_dd1)
		row = variant->power10_dd1;
	EXPECT_ACCEPTED(cache_event(0, 0, 0), NO_GROUP);
	for (int operation = 0; operation < PERF_COUNT_HW_CACHE_OP_MAX; operation++)
		for (int result = 0; result < PERF_COUNT_HW_CACHE_RESULT_MAX; result++) {
			char kind = row[3 * operation + result];

			EXPECT_OPEN_RESULT(answer_for(kind),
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
