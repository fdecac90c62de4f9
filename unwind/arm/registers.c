// SPDX-License-Identifier: GPL-2.0-only
#ifdef __ARMEB__
#include "unwind/generic/registers.c"
#else
#include <asm/perf_regs.h>

#include "unwind/arch.h"

const u64 arch_unwind_regs = (2ULL << PERF_REG_ARM_PC) - 1;
const unsigned int arch_ip_reg = PERF_REG_ARM_PC, arch_sp_reg = PERF_REG_ARM_SP;

/* Both count R0 to R15. */
int arch_perf_reg(int unwind_reg)
{
	return unwind_reg >= 0 && unwind_reg <= PERF_REG_ARM_PC ? unwind_reg : -1;
}

u64 arch_signature_mask(void)
{
	return 0;
}

ASM_FUNCTION(arch_capture_regs, ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14\n"
				"str r\\n, [r0, #\\n * 8]\n"
				".endr\n"
				"str lr, [r0, #15 * 8]\n"
				"mov r1, #0\n"
				".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n"
				"str r1, [r0, #\\n * 8 + 4]\n"
				".endr\n"
				"bx lr\n");
#endif
