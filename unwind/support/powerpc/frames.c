// SPDX-License-Identifier: GPL-2.0-only
#if !defined(_CALL_ELF) || _CALL_ELF != 2
#include "unwind/support/generic/frames.c"
#else
#include "unwind/support/frames.h"

const unsigned int callchain_missed_frame = 0; /* the leaf's caller comes from LR */
const unsigned int user_copy_shortfall = 0;
const u64 frame_marked_regs = 0x3fffdff0; /* R4 to R29, but for the thread pointer R13 */

/* Calls the function in R4, which may have another TOC. */
#define CALL_R4 "std 2, 24(1)\nmr 12, 4\nmtctr 12\nbctrl\nld 2, 24(1)\n"

ASM_FUNCTION(frame_leaf, "std 3, 0(3)\n"
			 "mflr 5\n"
			 "std 5, 8(3)\n"
			 "std 1, 16(3)\n"
			 "cmpdi 4, 0\n"
			 "beqlr\n"
			 "ld 5, 0(4)\n"
			 "1: ld 6, 0(4)\n"
			 "cmpd 5, 6\n"
			 "beq 1b\n"
			 "blr\n"
			 ".globl frame_leaf_end\n"
			 "frame_leaf_end:\n");

ASM_FUNCTION(frame_cfi_only, "mflr 0\n"
			     "std 0, 0(5)\n"
			     "addi 1, 1, -64\n"
			     ".cfi_def_cfa_offset 64\n"
			     "std 0, 40(1)\n"
			     ".cfi_offset 65, -24\n"
			     "li 0, 0\n"
			     "std 0, 0(1)\n" CALL_R4 "ld 0, 40(1)\n"
			     "mtlr 0\n"
			     ".cfi_restore 65\n"
			     "addi 1, 1, 64\n"
			     ".cfi_def_cfa_offset 0\n"
			     "blr\n");

ASM_BARE_FUNCTION(frame_no_tables, "mflr 0\n"
				   "std 0, 0(5)\n"
				   "std 0, 16(1)\n"
				   "stdu 1, -32(1)\n" CALL_R4 "addi 1, 1, 32\n"
				   "ld 0, 16(1)\n"
				   "mtlr 0\n"
				   "blr\n");

bool compiled_frames_are_signed(void)
{
	return false;
}

void frame_marked(u64 *word)
{
	register u64 *r3 __asm__("r3") = word;

	__asm__ volatile(
		".irp n, 4,5,6,7,8,9,10,11,12,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29\n"
		"li \\n, %1 + \\n\n"
		".endr\n"
		"std 4, 0(%0)"
		:
		: "b"(r3), "i"(REG_MARK)
		: "r4", "r5", "r6", "r7", "r8", "r9", "r10", "r11", "r12", "r14", "r15", "r16",
		  "r17", "r18", "r19", "r20", "r21", "r22", "r23", "r24", "r25", "r26", "r27",
		  "r28", "r29", "memory");
}
#endif
