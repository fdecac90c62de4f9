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

ASM_FUNCTION(
	arch_capture_regs,
	".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30\n"
	"str x\\n, [x0, \\n * 8]\n"
	".endr\n"
	"mov x1, sp\n"
	"stp x1, x30, [x0, 31 * 8]\n"
	"ret\n");
