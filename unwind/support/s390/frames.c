// SPDX-License-Identifier: GPL-2.0-only
/*
 * A caller leaves 160 bytes at its stack pointer, R15: the back chain, and from byte 48 the room where
 * its callee saves R6 to R15.
 */
#include "unwind/support/frames.h"

const unsigned int callchain_missed_frame = 1;
const unsigned int user_copy_shortfall = 0;
const u64 frame_marked_regs = 0x07fb; /* R0 to R10, but for the argument R2 */

ASM_FUNCTION(frame_leaf, "stg %r2, 0(%r2)\n"
			 "stmg %r14, %r15, 8(%r2)\n"
			 "ltgr %r3, %r3\n"
			 "bzr %r14\n"
			 "lg %r1, 0(%r3)\n"
			 "1: cg %r1, 0(%r3)\n"
			 "je 1b\n"
			 "br %r14\n"
			 ".globl frame_leaf_end\n"
			 "frame_leaf_end:\n");

ASM_FUNCTION(frame_cfi_only, "stg %r14, 0(%r4)\n"
			     "stmg %r14, %r15, 56(%r15)\n"
			     ".cfi_offset %r14, -104\n"
			     ".cfi_offset %r15, -96\n"
			     "aghi %r15, -192\n"
			     ".cfi_def_cfa_offset 352\n"
			     "xc 0(8, %r15), 0(%r15)\n"
			     "basr %r14, %r3\n"
			     "lmg %r14, %r15, 248(%r15)\n"
			     ".cfi_restore %r14\n"
			     ".cfi_restore %r15\n"
			     ".cfi_def_cfa_offset 160\n"
			     "br %r14\n");

ASM_BARE_FUNCTION(frame_no_tables, "stg %r14, 0(%r4)\n"
				   "stmg %r14, %r15, 112(%r15)\n"
				   "lgr %r1, %r15\n"
				   "aghi %r15, -160\n"
				   "stg %r1, 0(%r15)\n"
				   "basr %r14, %r3\n"
				   "lmg %r14, %r15, 272(%r15)\n"
				   "br %r14\n");

bool compiled_frames_are_signed(void)
{
	return false;
}

void frame_marked(u64 *word)
{
	register u64 *r2 __asm__("r2") = word;

	__asm__ volatile(".irp n, 0,1,3,4,5,6,7,8,9,10\n"
			 "lghi %%r\\n, %1 + \\n\n"
			 ".endr\n"
			 "stg %%r0, 0(%0)"
			 :
			 : "a"(r2), "i"(REG_MARK)
			 : "r0", "r1", "r3", "r4", "r5", "r6", "r7", "r8", "r9", "r10", "memory");
}
