// SPDX-License-Identifier: GPL-2.0-only
/*
 * Sampled registers hold what the faulting instruction saw, in the order of their numbers.
 *
 * The numbers are those of asm/perf_regs.h, which differ from the order in struct pt_regs.
 */
/* ABI: PERF_SAMPLE_REGS_USER PERF_SAMPLE_REGS_INTR PERF_SAMPLE_IP */
#include <asm/perf_regs.h>

#include "harness/lib/test.h"
#include "harness/lib/fault_sample.h"

TABLE_FIXTURE(registers, u64 field;);
VARIANT(registers, user, .field = PERF_SAMPLE_REGS_USER);
VARIANT(registers, intr, .field = PERF_SAMPLE_REGS_INTR);

TEST_F(registers, hold_what_was_loaded)
{
	struct event event = user_faults(variant->field | PERF_SAMPLE_IP);
	uintptr_t page = workload_address(WORKLOAD_FAULT);
	/* Any values that differ. */
	const uintptr_t loaded[] = {
		[PERF_REG_X86_AX] = 0xa0, [PERF_REG_X86_BX] = 0xb0, [PERF_REG_X86_CX] = 0xc0,
		[PERF_REG_X86_DX] = 0xd0, [PERF_REG_X86_SI] = 0x50, [PERF_REG_X86_DI] = page,
	};
	const struct sample_regs *regs;
	struct recording recording;
	struct sample sample;

	if (variant->field == PERF_SAMPLE_REGS_INTR)
		require_no_lockdown();
	event.attr.sample_regs_user = event.attr.sample_regs_intr = (1 << ARRAY_SIZE(loaded)) - 1;
	start_recording(&recording, event);
	ASSERT_OK(workload_drop_page());
	/* mov %al, (%rdi), in bytes, so that it can be recognised at the sample's address. */
	asm volatile(".byte 0x88, 0x07"
		     :
		     : "a"(0xa0L), "b"(0xb0L), "c"(0xc0L), "d"(0xd0L), "S"(0x50L), "D"(page)
		     : "memory");
	sample = NEXT_SAMPLE(&recording.ring);
	regs = variant->field == PERF_SAMPLE_REGS_USER ? &sample.regs_user : &sample.regs_intr;
	for (int number = PERF_REG_X86_AX; number <= PERF_REG_X86_DI; number++)
		EXPECT_EQ(loaded[number], sampled_reg(regs, number));
	EXPECT_EQ(0, memcmp((void *)(uintptr_t)sample.ip, "\x88\x07", 2));
}

TEST_HARNESS_MAIN
