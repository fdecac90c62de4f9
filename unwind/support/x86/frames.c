// SPDX-License-Identifier: GPL-2.0-only
#if defined(__i386__)
#include "unwind/support/i386/frames.c"
#elif defined(__ILP32__)
#include "unwind/support/generic/frames.c"
#else
#include "unwind/support/frames.h"

const unsigned int callchain_missed_frame = 1;
const unsigned int user_copy_shortfall = 0;
const u64 frame_marked_regs = 0xff001f; /* AX to SI, and R8 to R15 */

ASM_FUNCTION(frame_leaf, "mov %rdi, (%rdi)\n"
			 "mov (%rsp), %rax\n"
			 "mov %rax, 8(%rdi)\n"
			 "mov %rsp, 16(%rdi)\n"
			 "test %rsi, %rsi\n"
			 "jz 2f\n"
			 "mov (%rsi), %rax\n"
			 "1: cmp (%rsi), %rax\n"
			 "je 1b\n"
			 "2: ret\n"
			 ".globl frame_leaf_end\n"
			 "frame_leaf_end:\n");

ASM_FUNCTION(frame_cfi_only, "endbr64\n"
			     "mov (%rsp), %rax\n"
			     "mov %rax, (%rdx)\n"
			     "sub $56, %rsp\n"
			     ".cfi_def_cfa_offset 64\n"
			     "mov %rbp, 16(%rsp)\n"
			     ".cfi_offset %rbp, -48\n"
			     "mov $1, %ebp\n"
			     "call *%rsi\n"
			     "mov 16(%rsp), %rbp\n"
			     ".cfi_restore %rbp\n"
			     "add $56, %rsp\n"
			     ".cfi_def_cfa_offset 8\n"
			     "ret\n");

ASM_BARE_FUNCTION(frame_no_tables, "endbr64\n"
				   "mov (%rsp), %rax\n"
				   "mov %rax, (%rdx)\n"
				   "push %rbp\n"
				   "mov %rsp, %rbp\n"
				   "call *%rsi\n"
				   "pop %rbp\n"
				   "ret\n");

bool compiled_frames_are_signed(void)
{
	return false;
}

void frame_marked(u64 *word)
{
	__asm__ volatile("mov %1, %%rax\n"
			 "lea 1(%%rax), %%rbx\n"
			 "lea 2(%%rax), %%rcx\n"
			 "lea 3(%%rax), %%rdx\n"
			 "lea 4(%%rax), %%rsi\n"
			 ".irp n, 8, 9, 10, 11, 12, 13, 14, 15\n"
			 "lea \\n + 8(%%rax), %%r\\n\n"
			 ".endr\n"
			 "mov %%rax, (%0)"
			 :
			 : "D"(word), "i"(REG_MARK)
			 : "rax", "rbx", "rcx", "rdx", "rsi", "r8", "r9", "r10", "r11", "r12",
			   "r13", "r14", "r15", "memory");
}
#endif
