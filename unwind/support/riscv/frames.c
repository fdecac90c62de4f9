// SPDX-License-Identifier: GPL-2.0-only
#if __riscv_xlen != 64
#include "unwind/support/generic/frames.c"
#else
#include "unwind/support/frames.h"

const unsigned int callchain_missed_frame = 2; /* RA stands in for it */
/* From uaccess.S: it loads 64 bytes before it stores any, and a fault loses them. */
const unsigned int user_copy_shortfall = 63;
const u64 frame_marked_regs = 0xfffffae0; /* X5 to X31, but for the frame pointer X8, and X10 */

ASM_FUNCTION(frame_leaf, "sd a0, 0(a0)\n"
			 "sd ra, 8(a0)\n"
			 "sd sp, 16(a0)\n"
			 "beqz a1, 2f\n"
			 "ld a2, 0(a1)\n"
			 "1: ld a3, 0(a1)\n"
			 "beq a2, a3, 1b\n"
			 "2: ret\n"
			 ".globl frame_leaf_end\n"
			 "frame_leaf_end:\n");

ASM_FUNCTION(frame_cfi_only, "sd ra, 0(a2)\n"
			     "addi sp, sp, -64\n"
			     ".cfi_def_cfa_offset 64\n"
			     "sd ra, 24(sp)\n"
			     "sd s0, 32(sp)\n"
			     ".cfi_offset ra, -40\n"
			     ".cfi_offset s0, -32\n"
			     "li s0, 1\n"
			     "jalr a1\n"
			     "ld ra, 24(sp)\n"
			     "ld s0, 32(sp)\n"
			     ".cfi_restore ra\n"
			     ".cfi_restore s0\n"
			     "addi sp, sp, 64\n"
			     ".cfi_def_cfa_offset 0\n"
			     "ret\n");

ASM_BARE_FUNCTION(frame_no_tables, "sd ra, 0(a2)\n"
				   "addi sp, sp, -16\n"
				   "sd ra, 8(sp)\n"
				   "sd s0, 0(sp)\n"
				   "addi s0, sp, 16\n"
				   "jalr a1\n"
				   "ld ra, 8(sp)\n"
				   "ld s0, 0(sp)\n"
				   "addi sp, sp, 16\n"
				   "ret\n");

bool compiled_frames_are_signed(void)
{
	return false;
}

void frame_marked(u64 *word)
{
	register u64 *a0 __asm__("a0") = word;

	__asm__ volatile(
		".irp n, 5,6,7,9,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
		"li x\\n, %1 + \\n\n"
		".endr\n"
		"sd x5, 0(%0)"
		:
		: "r"(a0), "i"(REG_MARK)
		: "x5", "x6", "x7", "x9", "x11", "x12", "x13", "x14", "x15", "x16", "x17", "x18",
		  "x19", "x20", "x21", "x22", "x23", "x24", "x25", "x26", "x27", "x28", "x29",
		  "x30", "x31", "memory");
}
#endif
