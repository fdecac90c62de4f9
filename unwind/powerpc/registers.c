// SPDX-License-Identifier: GPL-2.0-only
#if !defined(_CALL_ELF) || _CALL_ELF != 2
#include "unwind/generic/registers.c"
#else
#include <asm/perf_regs.h>

#include "unwind/arch.h"

/* libunwind's numbers, beyond R0 to R31. */
enum {
	UNWIND_LR = 65,
	UNWIND_CTR = 66,
	UNWIND_NIP = 114
};

const u64 arch_unwind_regs = ((2ULL << PERF_REG_POWERPC_NIP) - 1) | 1ULL << PERF_REG_POWERPC_CTR |
			     1ULL << PERF_REG_POWERPC_LINK;
const unsigned int arch_ip_reg = PERF_REG_POWERPC_NIP, arch_sp_reg = PERF_REG_POWERPC_R1;

int arch_perf_reg(int unwind_reg)
{
	switch (unwind_reg) {
	case 0 ... 31:
		return unwind_reg;
	case UNWIND_LR:
		return PERF_REG_POWERPC_LINK;
	case UNWIND_CTR:
		return PERF_REG_POWERPC_CTR;
	case UNWIND_NIP:
		return PERF_REG_POWERPC_NIP;
	default:
		return -1;
	}
}

u64 arch_signature_mask(void)
{
	return 0;
}

ASM_FUNCTION(
	arch_capture_regs,
	".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
	"std \\n, \\n * 8(3)\n"
	".endr\n"
	"mflr 4\n"
	"std 4, 32 * 8(3)\n"
	"std 4, 36 * 8(3)\n"
	"mfctr 4\n"
	"std 4, 35 * 8(3)\n"
	"blr\n");
#endif
