/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Makes a count of page faults exact, by taking all faults ahead of time and keeping the kernel from
 * causing new ones. Those that it causes all the same are seen by strays.h.
 */
#ifndef PMU_PREFAULT_H
#define PMU_PREFAULT_H

#include <stddef.h>

/*
 * Faults in all that the process has mapped, so that from now on only WORKLOAD_FAULT faults.
 * fork() undoes this in both processes; the calls of child.h redo it. Returns 0 or -errno.
 */
int prefault_process(void);
/* Does so again if this process, or one that it was forked from, ever did. */
int prefault_again(void);

/*
 * prefault_process() locks the heap, the caller's stack, and what was mapped at this call, or else
 * at its own first. It leaves later mappings alone, since a locked page cannot be dropped.
 */
int prefault_note_program(void);
/* For a process that gives up the right to lock memory: its stack must still be able to grow. */
void prefault_unlock_stack(void);
/* Locks further memory in, if RLIMIT_MEMLOCK allows. A child does not inherit that. */
void keep_resident(const volatile void *start, size_t size);

#endif
