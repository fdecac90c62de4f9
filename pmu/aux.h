/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The AUX area: a second ring behind an event's first, into which a tracing PMU writes its bytes.
 * A position counts all bytes so far, as in a PERF_RECORD_AUX, and does not wrap with the area.
 */
#ifndef PMU_AUX_H
#define PMU_AUX_H

#include "pmu/ring.h"

struct aux_area {
	struct perf_event_mmap_page *page; /* the ring's */
	const u8 *data;
	size_t size;
};

/* Maps @pages, a power of two, right behind @ring. That is @event's, and must be RING_CONSUME. */
int aux_map(struct aux_area *area, const struct ring *ring, const struct event *event, size_t pages,
	    enum ring_mode mode);
void aux_unmap(struct aux_area *area);

/* The position behind the last byte that the PMU has handed over. */
u64 aux_head(const struct aux_area *area);
/* Copies @size bytes from @position on, in one piece. -EINVAL if the area is smaller. */
int aux_copy(const struct aux_area *area, u64 position, void *to, size_t size);
/* Lets the PMU write over all before @position. */
void aux_consume(const struct aux_area *area, u64 position);

#endif
