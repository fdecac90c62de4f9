// SPDX-License-Identifier: GPL-2.0-only
/* An event is refused if it asks for a register that its PMU cannot supply. */
/* ABI refusal: sample_regs_user sample_regs_intr */
#include <asm/perf_regs.h>

#include "harness/lib/test.h"

TABLE_FIXTURE(reg, int number; int error;);
/* The numbers between the general registers and the XMM ones are reserved. */
VARIANT(reg, unassigned, .number = PERF_REG_X86_XMM0 - 1, .error = EINVAL);
/* The kernel does not save these on entry. Only Intel's PEBS can record them. */
VARIANT(reg, xmm0, .number = PERF_REG_X86_XMM0, .error = EOPNOTSUPP);

TEST_F(reg, is_not_in_a_software_sample)
{
	struct event event = sampling(software_event(PERF_COUNT_SW_DUMMY), PERF_SAMPLE_REGS_USER);

	event.attr.sample_regs_user = 1ULL << PERF_REG_X86_IP;
	EXPECT_ACCEPTED(event, NO_GROUP);
	event.attr.sample_regs_user |= 1ULL << variant->number;
	EXPECT_OPEN_RESULT(variant->error, event, NO_GROUP);
}

TEST_HARNESS_MAIN
