// SPDX-License-Identifier: GPL-2.0-only
#ifdef __ARMEB__
#include "unwind/support/generic/frames.c"
#else
#include "unwind/support/frames.h"

const unsigned int callchain_missed_frame = 1;
/* From copy_template.S: it loads 32 bytes at once, and a fault loses what it has not stored. */
const unsigned int user_copy_shortfall = 31;
const u64 frame_marked_regs = 0x7fe; /* R1 to R10 */

/* The report's upper halves are 0 already. */
ASM_FUNCTION(frame_leaf, "str r0, [r0]\n"
			 "str lr, [r0, #8]\n"
			 "str sp, [r0, #16]\n"
			 "cmp r1, #0\n"
			 "beq 2f\n"
			 "ldr r2, [r1]\n"
			 "1: ldr r3, [r1]\n"
			 "cmp r2, r3\n"
			 "beq 1b\n"
			 "2: bx lr\n"
			 ".globl frame_leaf_end\n"
			 "frame_leaf_end:\n");

#define RELAY_START      \
	"mov r3, #0\n"   \
	"str lr, [r2]\n" \
	"str r3, [r2, #4]\n"

ASM_FUNCTION(frame_cfi_only, RELAY_START "push {fp, lr}\n"
					 ".save {fp, lr}\n"
					 "sub sp, sp, #56\n"
					 ".pad #56\n"
					 "mov fp, #1\n"
					 "blx r1\n"
					 "add sp, sp, #56\n"
					 "pop {fp, pc}\n");

/* Without an entry that says so, the function before it would lend it its own. */
ASM_FUNCTION(frame_no_tables, ".cantunwind\n" RELAY_START "push {fp, lr}\n"
			      "add fp, sp, #4\n"
			      "blx r1\n"
			      "pop {fp, pc}\n");

bool compiled_frames_are_signed(void)
{
	return false;
}

void frame_marked(u64 *word)
{
	register u64 *r0 __asm__("r0") = word;

	__asm__ volatile("mvn r1, %1\n"
			 ".irp n, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1\n"
			 "add r\\n, r1, #\\n + 1\n"
			 ".endr\n"
			 "str r1, [%0]"
			 :
			 : "r"(r0), "i"((long)-REG_MARK)
			 : "r1", "r2", "r3", "r4", "r5", "r6", "r7", "r8", "r9", "r10", "memory");
}
#endif
