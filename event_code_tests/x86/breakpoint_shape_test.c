// SPDX-License-Identifier: GPL-2.0-only
/* A debug register watches 1, 2, 4 or 8 aligned bytes for writes or for any access, or one instruction. */
/* The source is the Intel SDM, volume 3, "Debug Control Register (DR7)". */
/* ABI: bp_type bp_addr bp_len */
#include "harness/lib/test.h"
#include "pmu/arch.h"

/* Three times the longest length: what is watched, and as much on each side. */
static volatile u8 bytes[24] __attribute__((aligned(8)));

static void require_length(u64 length)
{
	require_breakpoints(HW_BREAKPOINT_W, 1);
	REQUIRE(length != 8 || kernel_long_size() == 8, "needs a 64-bit kernel");
}

static void expect_answer(int error, u32 type, size_t offset, u64 length)
{
	require_length(length);
	EXPECT_OPEN_RESULT(error, breakpoint_event(type, bytes + offset, length), NO_GROUP);
}

TABLE_FIXTURE(length, size_t bytes;);
VARIANT(length, 1, .bytes = 1);
VARIANT(length, 2, .bytes = 2);
VARIANT(length, 4, .bytes = 4);
VARIANT(length, 8, .bytes = 8);

TEST_F(length, needs_its_alignment)
{
	for (size_t offset = 0; offset <= 8; offset++)
		expect_answer(offset % variant->bytes ? EINVAL : 0, HW_BREAKPOINT_W, offset,
			      variant->bytes);
}

TEST_F(length, covers_just_its_bytes)
{
	struct event event = enabled(breakpoint_event(HW_BREAKPOINT_W, bytes + 8, variant->bytes));

	require_length(variant->bytes);
	ASSERT_OPEN(&event, NO_GROUP);
	for (size_t i = 0; i < sizeof(bytes); i++) {
		u64 before = COUNT(&event);

		bytes[i] = 1;
		EXPECT_COUNT(before + (i >= 8 && i < 8 + variant->bytes), &event);
	}
}

TEST(other_lengths_are_refused)
{
	for (u64 length = 0; length < 8; length++)
		expect_answer(__builtin_popcountll(length) == 1 ? 0 : EINVAL, HW_BREAKPOINT_W, 0,
			      length);
}

/* DR7's type field has a value for writes, and one for reads or writes. */
TEST(reads_cannot_be_watched_alone)
{
	expect_answer(0, HW_BREAKPOINT_RW, 0, 4);
	expect_answer(EINVAL, HW_BREAKPOINT_R, 0, 4);
}

/* An instruction may start at any byte. perf_event_open(2) asks for this length: the kernel's long. */
TEST(execution_has_the_length_of_a_long_and_no_alignment)
{
	expect_answer(0, HW_BREAKPOINT_X, 1, kernel_long_size());
	expect_answer(EINVAL, HW_BREAKPOINT_X, 1, 1);
}

TEST_HARNESS_MAIN
