/* SPDX-License-Identifier: GPL-2.0-only */
/* For calls that must answer EFAULT. */
#ifndef HARNESS_LIB_BAD_ADDRESS_H
#define HARNESS_LIB_BAD_ADDRESS_H

#include <sys/mman.h>

#include "harness/expect.h"

/* Maps a page that can be neither read nor written, and returns its address. */
static inline uintptr_t bad_address(void)
{
	return MUST(ERRNO(mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)));
}

#endif
