// SPDX-License-Identifier: GPL-2.0-only
#include <asm/perf_regs.h>

#include "unwind/arch.h"

const u64 arch_unwind_regs = (2ULL << PERF_REG_ARM64_PC) - 1;
const unsigned int arch_ip_reg = PERF_REG_ARM64_PC, arch_sp_reg = PERF_REG_ARM64_SP;

/* Both count X0 to X30, SP, PC. */
int arch_perf_reg(int unwind_reg)
{
	return unwind_reg >= 0 && unwind_reg <= PERF_REG_ARM64_PC ? unwind_reg : -1;
}

/*
 * A sample does not hold the mask, but all tasks of a machine have the same. XPACLRI fills the
 * signature's bits with bit 55, which is 0 in a user address. Older processors take it for a NOP.
 */
u64 arch_signature_mask(void)
{
	const u64 all_other_bits = ~(1ULL << 55);
	register u64 x30 __asm__("x30") = all_other_bits;

	__asm__("hint 7 // xpaclri" : "+r"(x30));
	return x30 ^ all_other_bits;
}

ASM_FUNCTION(
	arch_capture_regs,
	".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30\n"
	"str x\\n, [x0, \\n * 8]\n"
	".endr\n"
	"mov x1, sp\n"
	"stp x1, x30, [x0, 31 * 8]\n"
	"ret\n");
