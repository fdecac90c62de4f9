// SPDX-License-Identifier: GPL-2.0-only
/* What a sample asks for must fit its record and the machine's limits; a field that is unused is not judged. */
/*
 * ABI refusal: sample_period sample_freq freq sample_regs_user sample_regs_intr sample_stack_user
 * sample_max_stack
 */
#include <sys/resource.h>

#include "harness/lib/test.h"

#define RECORD_SIZE_LIMIT 65536 /* header.size has 16 bits */

static struct event sampler(u64 sample_type)
{
	struct event event = sampling(software_event(PERF_COUNT_SW_DUMMY), sample_type);

	event.attr.exclude_callchain_kernel = 1;
	return event;
}

/* The kernel keeps what is left of a period as a signed number. */
TEST(period_has_63_bits)
{
	struct event event = sampler(0);

	event.attr.sample_period = INT64_MAX;
	EXPECT_ACCEPTED(event, NO_GROUP);
	event.attr.sample_period++;
	EXPECT_REFUSED(EINVAL, event, NO_GROUP);
}

/* sample_period and sample_freq are one field, and freq says which it is. */
TEST(only_a_frequency_is_held_to_the_sample_rate)
{
	struct event event = sampler(0);

	event.attr.sample_period = kernel_sysctl("perf_event_max_sample_rate") + 1;
	EXPECT_ACCEPTED(event, NO_GROUP);
	event.attr.freq = 1;
	EXPECT_REFUSED(EINVAL, event, NO_GROUP);
	event.attr.sample_freq = 1;
	EXPECT_ACCEPTED(event, NO_GROUP);
}

/* Each kind has a mask of its own, and an empty one asks for nothing. */
TEST(user_registers_need_a_mask)
{
	struct event event = sampler(PERF_SAMPLE_REGS_USER);

	event.attr.sample_regs_intr = 1;
	EXPECT_REFUSED(EINVAL, event, NO_GROUP);
	event.attr.sample_regs_user = 1;
	EXPECT_ACCEPTED(event, NO_GROUP);
}

TEST(interrupt_registers_need_a_mask)
{
	struct event event = sampler(PERF_SAMPLE_REGS_INTR);

	require_no_lockdown();
	event.attr.sample_regs_user = 1;
	EXPECT_REFUSED(EINVAL, event, NO_GROUP);
	event.attr.sample_regs_intr = 1;
	EXPECT_ACCEPTED(event, NO_GROUP);
}

TEST(stack_dump_fits_a_record)
{
	struct event event = sampler(PERF_SAMPLE_STACK_USER);

	event.attr.sample_stack_user = RECORD_SIZE_LIMIT - sizeof(u64);
	EXPECT_ACCEPTED(event, NO_GROUP);
	event.attr.sample_stack_user = RECORD_SIZE_LIMIT;
	EXPECT_REFUSED(EINVAL, event, NO_GROUP);
}

/* Every field of a sample starts on a multiple of eight bytes. */
TEST(stack_dump_is_whole_words)
{
	struct event event = sampler(PERF_SAMPLE_STACK_USER);

	for (u32 size = 64; size <= 72; size++) {
		event.attr.sample_stack_user = size;
		EXPECT_OPEN_RESULT(size % 8 ? EINVAL : 0, event, NO_GROUP);
	}
}

TEST(callchain_depth_is_held_to_max_stack)
{
	struct event event = sampler(PERF_SAMPLE_CALLCHAIN);
	long most = kernel_sysctl("perf_event_max_stack");

	REQUIRE(most < UINT16_MAX, "needs kernel.perf_event_max_stack below 65535");
	event.attr.sample_max_stack = most;
	/* It is judged anew for each event, although all share the first one's buffers. */
	ASSERT_OPEN(&event, NO_GROUP);
	event.attr.sample_max_stack++;
	EXPECT_REFUSED(EOVERFLOW, event, NO_GROUP);
}

/* Each of these values is refused when its sample_type bit, or use_clockid, is set. */
TEST(unused_fields_are_not_judged)
{
	struct event event = sampler(PERF_SAMPLE_IP);

	event.attr.sample_stack_user = RECORD_SIZE_LIMIT + 1;
	event.attr.sample_max_stack = UINT16_MAX;
	event.attr.branch_sample_type = ~0ULL;
	event.attr.clockid = -1;
	EXPECT_ACCEPTED(event, NO_GROUP);
}

TEST(an_event_needs_a_free_descriptor)
{
	struct event event = sampler(0);
	struct rlimit limit;

	ASSERT_OK(ERRNO(getrlimit(RLIMIT_NOFILE, &limit)));
	limit.rlim_cur = ASSERT_OPEN(&event, NO_GROUP) + 1;
	ASSERT_OK(ERRNO(setrlimit(RLIMIT_NOFILE, &limit)));
	EXPECT_REFUSED(EMFILE, event, NO_GROUP);
	event_close(&event);
	EXPECT_ACCEPTED(event, NO_GROUP);
}

TEST_HARNESS_MAIN
