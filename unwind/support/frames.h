/* SPDX-License-Identifier: GPL-2.0-only */
/* Frames of a known shape for the tests, which no compiler can change: unwind/support/ARCH/frames.c. */
#ifndef UNWIND_SUPPORT_FRAMES_H
#define UNWIND_SUPPORT_FRAMES_H

#include "unwind/arch.h"

struct leaf_report {
	u64 touched, return_address, sp;
};

/*
 * A true leaf. Its first instruction writes @report->touched. Unless @word is NULL, it then spins
 * until that changes.
 */
CALLED_DIRECTLY void frame_leaf(struct leaf_report *report, const u64 *word);
extern const char frame_leaf_end[];

/*
 * These store their own return address, and call @fn(@argument). They are called through pointers,
 * so they start with the landing pad that branch protection asks for.
 */
typedef void frame_relay(void *argument, void (*fn)(void *), u64 *return_address);
/* It has tables, but spoils the frame pointer or the back chain. */
frame_relay frame_cfi_only;
/* It keeps the ABI's frame pointer or back chain, but has no tables. */
frame_relay frame_no_tables;

/* Writes @word while each PERF_REG_ number N of frame_marked_regs holds REG_MARK + N. */
#define REG_MARK (-0x7100LL)
void frame_marked(u64 *word);
extern const u64 frame_marked_regs;

/* Whether this program or its C library was compiled to sign return addresses. */
bool compiled_frames_are_signed(void);

/* The frame that the kernel's callchain lacks above a leaf that made none: 1 is its caller, 0 none. */
extern const unsigned int callchain_missed_frame;
/* The bytes before an unreadable page that the kernel's copy from user memory may leave out. */
extern const unsigned int user_copy_shortfall;

#endif
