// SPDX-License-Identifier: GPL-2.0-only
#include <asm/perf_regs.h>

#include "unwind/arch.h"

const u64 arch_unwind_regs = 0x1ff; /* AX to IP */
const unsigned int arch_ip_reg = PERF_REG_X86_IP, arch_sp_reg = PERF_REG_X86_SP;

/* The order is that of libunwind-x86.h, which is not DWARF's. */
int arch_perf_reg(int unwind_reg)
{
	static const int regs[] = {
		PERF_REG_X86_AX, PERF_REG_X86_DX, PERF_REG_X86_CX, PERF_REG_X86_BX, PERF_REG_X86_SI,
		PERF_REG_X86_DI, PERF_REG_X86_BP, PERF_REG_X86_SP, PERF_REG_X86_IP,
	};

	return (size_t)unwind_reg < ARRAY_SIZE(regs) ? regs[unwind_reg] : -1;
}

u64 arch_signature_mask(void)
{
	return 0;
}

/* The argument is in EAX. */
ASM_FUNCTION(arch_capture_regs, ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8\n"
				"movl $0, \\n * 8 + 4(%eax)\n"
				".endr\n"
				"mov %eax, 0 * 8(%eax)\n"
				"mov %ebx, 1 * 8(%eax)\n"
				"mov %ecx, 2 * 8(%eax)\n"
				"mov %edx, 3 * 8(%eax)\n"
				"mov %esi, 4 * 8(%eax)\n"
				"mov %edi, 5 * 8(%eax)\n"
				"mov %ebp, 6 * 8(%eax)\n"
				"lea 4(%esp), %ecx\n"
				"mov %ecx, 7 * 8(%eax)\n"
				"mov (%esp), %ecx\n"
				"mov %ecx, 8 * 8(%eax)\n"
				"ret\n");
