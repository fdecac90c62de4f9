// SPDX-License-Identifier: GPL-2.0-only
/* For stack_gap_test.sh, which runs it where the stack may lie close to the end of user space. */
#include <sys/auxv.h>

#include "harness/lib/test.h"

/* The kernel puts AT_RANDOM's bytes near the top of the stack. A record's size has 16 bits. */
TEST(largest_dump_ends_inside_the_stack)
{
	EXPECT_LT(UINT16_MAX, getauxval(AT_RANDOM) - (uintptr_t)__builtin_frame_address(0));
}

TEST_HARNESS_MAIN
