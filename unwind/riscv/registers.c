// SPDX-License-Identifier: GPL-2.0-only
#if __riscv_xlen != 64
#include "unwind/generic/registers.c"
#else
#include <asm/perf_regs.h>

#include "unwind/arch.h"

/* libunwind's number, after X0 to X31 and F0 to F31. */
#define UNWIND_PC 64

const u64 arch_unwind_regs = (1ULL << PERF_REG_RISCV_MAX) - 1;
const unsigned int arch_ip_reg = PERF_REG_RISCV_PC, arch_sp_reg = PERF_REG_RISCV_SP;

/* Both count X1 to X31. X0 is always 0, and perf has the PC in its place. */
int arch_perf_reg(int unwind_reg)
{
	if (unwind_reg == UNWIND_PC)
		return PERF_REG_RISCV_PC;
	return unwind_reg > 0 && unwind_reg < PERF_REG_RISCV_MAX ? unwind_reg : -1;
}

u64 arch_signature_mask(void)
{
	return 0;
}

ASM_FUNCTION(
	arch_capture_regs,
	".irp n, 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
	"sd x\\n, \\n * 8(a0)\n"
	".endr\n"
	"sd ra, 0(a0)\n"
	"ret\n");
#endif
