/* SPDX-License-Identifier: GPL-2.0-only */
/* The memory that rings pin. It is charged to the user, so a case that adds it up needs one of its own. */
#ifndef EVENT_CODE_TESTS_LOCKED_MEMORY_H
#define EVENT_CODE_TESTS_LOCKED_MEMORY_H

#include "pmu/ring.h"

/* Takes on a user id that nothing else has, with RLIMIT_MEMLOCK at @pages and only the capabilities in @keep. */
void become_new_user(size_t pages, u64 keep);

/* What kernel.perf_event_mlock_kb grants a user beside that limit, in pages. Skips if that is too much to use up. */
size_t ring_allowance(void);

/* Maps the ring of a new event, with a control page and @data_pages. Returns -errno. */
int map_new_ring(struct ring *ring, size_t data_pages);
/* Maps rings that take @pages in all, for the rest of the case. */
void use_ring_pages(size_t pages);

/* VmPin of the caller. */
size_t pinned_pages(void);

#endif
