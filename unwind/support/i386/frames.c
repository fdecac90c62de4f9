// SPDX-License-Identifier: GPL-2.0-only
/* frame_leaf() takes its arguments in EAX and EDX, and the relays on the stack. */
#include "unwind/support/frames.h"

const unsigned int callchain_missed_frame = 1;
const unsigned int user_copy_shortfall = 0;
const u64 frame_marked_regs = 0x1f; /* AX to SI */

/* The report's upper halves are 0 already. */
ASM_FUNCTION(frame_leaf, "mov %eax, (%eax)\n"
			 "mov (%esp), %ecx\n"
			 "mov %ecx, 8(%eax)\n"
			 "mov %esp, 16(%eax)\n"
			 "test %edx, %edx\n"
			 "jz 2f\n"
			 "mov (%edx), %ecx\n"
			 "1: cmp (%edx), %ecx\n"
			 "je 1b\n"
			 "2: ret\n"
			 ".globl frame_leaf_end\n"
			 "frame_leaf_end:\n");

/* Leaves the argument in EAX, and the function in EDX. */
#define RELAY_START            \
	"endbr32\n"            \
	"mov (%esp), %eax\n"   \
	"mov 12(%esp), %ecx\n" \
	"mov %eax, (%ecx)\n"   \
	"movl $0, 4(%ecx)\n"   \
	"mov 4(%esp), %eax\n"  \
	"mov 8(%esp), %edx\n"

ASM_FUNCTION(frame_cfi_only, RELAY_START "sub $60, %esp\n"
					 ".cfi_def_cfa_offset 64\n"
					 "mov %ebp, 16(%esp)\n"
					 ".cfi_offset %ebp, -48\n"
					 "mov $1, %ebp\n"
					 "mov %eax, (%esp)\n"
					 "call *%edx\n"
					 "mov 16(%esp), %ebp\n"
					 ".cfi_restore %ebp\n"
					 "add $60, %esp\n"
					 ".cfi_def_cfa_offset 4\n"
					 "ret\n");

ASM_BARE_FUNCTION(frame_no_tables, RELAY_START "push %ebp\n"
					       "mov %esp, %ebp\n"
					       "sub $8, %esp\n"
					       "mov %eax, (%esp)\n"
					       "call *%edx\n"
					       "leave\n"
					       "ret\n");

bool compiled_frames_are_signed(void)
{
	return false;
}

void frame_marked(u64 *word)
{
	__asm__ volatile("mov %1, %%eax\n"
			 "lea 1(%%eax), %%ebx\n"
			 "lea 2(%%eax), %%ecx\n"
			 "lea 3(%%eax), %%edx\n"
			 "lea 4(%%eax), %%esi\n"
			 "mov %%eax, (%0)"
			 :
			 : "D"(word), "i"((long)REG_MARK)
			 : "eax", "ebx", "ecx", "edx", "esi", "memory");
}
