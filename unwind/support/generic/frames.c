// SPDX-License-Identifier: GPL-2.0-only
/* No port: the tests skip before they get here. */
#include <stdlib.h>

#include "unwind/support/frames.h"

const char frame_leaf_end[1];
const unsigned int user_copy_shortfall = 0;
const u64 frame_marked_regs = 0;
const unsigned int callchain_missed_frame = 1;

void frame_leaf(struct leaf_report *report, const u64 *word)
{
	abort();
}

void frame_cfi_only(void *argument, void (*fn)(void *), u64 *return_address)
{
	abort();
}

void frame_no_tables(void *argument, void (*fn)(void *), u64 *return_address)
{
	abort();
}

bool compiled_frames_are_signed(void)
{
	return false;
}

void frame_marked(u64 *word)
{
	abort();
}
