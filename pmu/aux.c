// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "pmu/aux.h"

int aux_map(struct aux_area *area, const struct ring *ring, const struct event *event, size_t pages,
	    enum ring_mode mode)
{
	int protection = mode == RING_CONSUME ? PROT_READ | PROT_WRITE : PROT_READ;
	size_t size = pages * getpagesize(), offset = getpagesize() + ring->size;
	void *data;

	/* The kernel maps only what the control page announces. */
	ring->page->aux_offset = offset;
	ring->page->aux_size = size;
	data = mmap(NULL, size, protection, MAP_SHARED, event->fd, offset);
	if (data == MAP_FAILED)
		return -errno;
	*area = (struct aux_area){ .page = ring->page, .data = data, .size = size };
	return 0;
}

void aux_unmap(struct aux_area *area)
{
	if (area->data)
		munmap((void *)area->data, area->size);
	*area = (struct aux_area){};
}

u64 aux_head(const struct aux_area *area)
{
	/* Acquire: the bytes below the head are there when it is seen. */
	return __atomic_load_n(&area->page->aux_head, __ATOMIC_ACQUIRE);
}

int aux_copy(const struct aux_area *area, u64 position, void *to, size_t size)
{
	size_t offset = position & (area->size - 1);
	size_t first = size < area->size - offset ? size : area->size - offset;

	if (size > area->size)
		return -EINVAL;
	memcpy(to, area->data + offset, first);
	memcpy((u8 *)to + first, area->data, size - first);
	return 0;
}

void aux_consume(const struct aux_area *area, u64 position)
{
	/* Release: the PMU may reuse the bytes as soon as the kernel sees the tail. */
	__atomic_store_n(&area->page->aux_tail, position, __ATOMIC_RELEASE);
}
