// SPDX-License-Identifier: GPL-2.0-only
/*
 * A bad attribute is refused whatever else the event asks for. The kernel checks them one after
 * another, and a later check that passes must not overwrite an earlier verdict.
 */
/* ABI refusal: sample_type read_format sample_stack_user clockid sample_period */
#include "harness/lib/options.h"
#include "harness/lib/test.h"

#define TOP_BIT (1ULL << 63)
#define NO_SUCH_CLOCK 0x7000

TABLE_FIXTURE(bad, struct perf_event_attr bits;);
VARIANT(bad, sample_type, .bits = { .sample_type = TOP_BIT });
VARIANT(bad, read_format, .bits = { .read_format = TOP_BIT });
VARIANT(bad, negative_period, .bits = { .sample_period = TOP_BIT });
VARIANT(bad, clock, .bits = { .use_clockid = 1, .clockid = NO_SUCH_CLOCK });
VARIANT(bad, unaligned_stack,
	.bits = { .sample_type = PERF_SAMPLE_STACK_USER, .sample_stack_user = 4 });
VARIANT(bad, no_user_registers, .bits = { .sample_type = PERF_SAMPLE_REGS_USER });
VARIANT(bad, no_registers, .bits = { .sample_type = PERF_SAMPLE_REGS_INTR });
VARIANT(bad, branches_of_no_kind, .bits = { .sample_type = PERF_SAMPLE_BRANCH_STACK });
VARIANT(bad, frequency_above_the_limit, .bits = { .freq = 1, .sample_freq = 1ULL << 40 });

TEST_F(bad, is_refused_beside_each_option)
{
	struct event plain = sampling(software_event(PERF_COUNT_SW_DUMMY), 0);

	for_each_option(option) {
		struct event valid = with_bits(plain, &option->bits);

		EXPECT_ACCEPTED(valid, NO_GROUP);
		EXPECT_REFUSED(EINVAL, with_bits(valid, &variant->bits), NO_GROUP);
	}
}

TEST_HARNESS_MAIN
