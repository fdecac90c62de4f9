/* SPDX-License-Identifier: GPL-2.0-only */
/* What the tests of hardware breakpoints share. */
#ifndef COUNTING_TESTS_SUPPORT_BREAKPOINTS_H
#define COUNTING_TESTS_SUPPORT_BREAKPOINTS_H

#include "pmu/arch.h"
#include "pmu/event.h"

/* More than any processor has: arm64 has up to 16 of a kind, x86 has 4, POWER 1 or 2. */
#define SLOTS_MAX 64

/* A megabyte below the top of the address space, and so above TASK_SIZE. */
#define KERNEL_ADDRESS (kernel_long_size() == 8 ? -0x100000ULL : 0xfff00000)

/*
 * Some processors match a watchpoint on nearby accesses too, so a watched word has a block to
 * itself.
 */
#define WATCHED_BLOCK_BYTES 512
typedef volatile unsigned long watched_block[WATCHED_BLOCK_BYTES / sizeof(long)]
	__attribute__((aligned(WATCHED_BLOCK_BYTES)));

/* A disabled watchpoint on a word that nothing touches. */
struct event idle_watchpoint(pid_t pid, int cpu);

/* Opens copies of @event until ENOSPC, and closes them again. Returns how many there were. */
int probe_free_slots(struct event event);

#endif
