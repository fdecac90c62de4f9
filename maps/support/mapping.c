// SPDX-License-Identifier: GPL-2.0-only
#include <sys/mman.h>
#include <unistd.h>

#include "harness/expect.h"
#include "maps/support/mapping.h"

int memory_file(const char *name, size_t pages)
{
	int fd = (int)MUST(ERRNO(memfd_create(name, 0)));

	ASSERT_OK(ERRNO(ftruncate(fd, (off_t)pages * getpagesize())));
	return fd;
}

static int map_step(void *data)
{
	struct mapping *mapping = data;
	int flags = MAP_PRIVATE | (mapping->address ? MAP_FIXED : 0) |
		    (mapping->fd < 0 ? MAP_ANONYMOUS : 0);
	size_t page = getpagesize();

	mapping->address = mmap(mapping->address, mapping->pages * page, mapping->prot, flags,
				mapping->fd, (off_t)(mapping->first_page * page));
	return mapping->address == MAP_FAILED ? -errno : 0;
}

char *map_here(struct mapping mapping)
{
	ASSERT_OK(map_step(&mapping));
	return mapping.address;
}

char *map_in_child(struct child *child, struct mapping mapping)
{
	ASSERT_OK(child_call(child, map_step, &mapping, sizeof(mapping)));
	return mapping.address;
}
