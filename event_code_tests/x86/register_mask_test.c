// SPDX-License-Identifier: GPL-2.0-only
/* An event is refused if it asks for a register that its PMU cannot supply. */
/* ABI refusal: sample_regs_user sample_regs_intr */
#include <asm/perf_regs.h>

#include "harness/lib/test.h"

TABLE_FIXTURE(reg, int number; int error;);
VARIANT(reg, unassigned, PERF_REG_X86_XMM0 - 1, EINVAL);
VARIANT(reg, xmm0, PERF_REG_X86_XMM0, EOPNOTSUPP);

TEST_F(reg, is_not_in_a_software_sample)
{
	struct event event = sampling(software_event(PERF_COUNT_SW_DUMMY), PERF_SAMPLE_REGS_USER);

	event.attr.sample_regs_user = 1ULL << PERF_REG_X86_IP;
	EXPECT_ACCEPTED(event, NO_GROUP);
	event.attr.sample_regs_user |= 1ULL << variant->number;
	EXPECT_OPEN_RESULT(variant->error, event, NO_GROUP);
}

TEST_HARNESS_MAIN
