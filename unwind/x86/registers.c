// SPDX-License-Identifier: GPL-2.0-only
#if defined(__i386__)
#include "unwind/i386/registers.c"
#elif defined(__ILP32__)
#include "unwind/generic/registers.c"
#else
#include <asm/perf_regs.h>

#include "unwind/arch.h"

const u64 arch_unwind_regs = 0xff01ff; /* AX to IP, and R8 to R15 */
const unsigned int arch_ip_reg = PERF_REG_X86_IP, arch_sp_reg = PERF_REG_X86_SP;

/* libunwind counts as the psABI's DWARF numbers do. */
int arch_perf_reg(int unwind_reg)
{
	static const int regs[] = {
		PERF_REG_X86_AX,  PERF_REG_X86_DX,  PERF_REG_X86_CX,  PERF_REG_X86_BX,
		PERF_REG_X86_SI,  PERF_REG_X86_DI,  PERF_REG_X86_BP,  PERF_REG_X86_SP,
		PERF_REG_X86_R8,  PERF_REG_X86_R9,  PERF_REG_X86_R10, PERF_REG_X86_R11,
		PERF_REG_X86_R12, PERF_REG_X86_R13, PERF_REG_X86_R14, PERF_REG_X86_R15,
		PERF_REG_X86_IP,
	};

	return (size_t)unwind_reg < ARRAY_SIZE(regs) ? regs[unwind_reg] : -1;
}

u64 arch_signature_mask(void)
{
	return 0;
}

ASM_FUNCTION(arch_capture_regs, "mov %rax, 0 * 8(%rdi)\n"
				"mov %rbx, 1 * 8(%rdi)\n"
				"mov %rcx, 2 * 8(%rdi)\n"
				"mov %rdx, 3 * 8(%rdi)\n"
				"mov %rsi, 4 * 8(%rdi)\n"
				"mov %rdi, 5 * 8(%rdi)\n"
				"mov %rbp, 6 * 8(%rdi)\n"
				"lea 8(%rsp), %rax\n"
				"mov %rax, 7 * 8(%rdi)\n"
				"mov (%rsp), %rax\n"
				"mov %rax, 8 * 8(%rdi)\n"
				".irp n, 8, 9, 10, 11, 12, 13, 14, 15\n"
				"mov %r\\n, (\\n + 8) * 8(%rdi)\n"
				".endr\n"
				"ret\n");
#endif
