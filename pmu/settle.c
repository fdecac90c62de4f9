// SPDX-License-Identifier: GPL-2.0-only
/* Taking all page faults ahead of time, so that a count of faults is exact. */
#include <errno.h>
#include <linux/mempolicy.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "pmu/workload.h"

#ifndef MADV_POPULATE_READ
#define MADV_POPULATE_READ 22
#define MADV_POPULATE_WRITE 23
#endif

#define STACK_ROOM (128 << 10)
#define LARGEST_MAPPING (64UL << 20) /* anything larger is a reservation, such as a sanitizer's */

static bool settled;

static __attribute__((noinline)) void grow_stack(void)
{
	volatile char room[STACK_ROOM];

	for (size_t offset = 0; offset < sizeof(room); offset += 1024)
		room[offset] = 0;
}

static void populate(const char *line)
{
	char *rest;
	uintptr_t start = strtoul(line, &rest, 16), end = strtoul(rest + 1, &rest, 16);

	/*
	 * Shared memory that was first read is mapped clean, and POWER faults again at the first write.
	 * Dropping the mapping keeps the contents, and lets it be populated dirty.
	 */
	if (!strncmp(rest, " rw-s", 5) && strstr(rest, "/dev/zero"))
		madvise((void *)start, end - start, MADV_DONTNEED);
	/* The kernel refuses its own mappings, such as [vvar]; those are touched by using them. */
	if (rest[1] == 'r' && end - start <= LARGEST_MAPPING)
		madvise((void *)start, end - start,
			rest[2] == 'w' ? MADV_POPULATE_WRITE : MADV_POPULATE_READ);
}

int workload_settle(void)
{
	struct timespec now;
	char *line = NULL;
	size_t room = 0;
	FILE *maps;

	/* A policy of our own keeps NUMA balancing from unmapping pages to see who uses them. */
	syscall(SYS_set_mempolicy, MPOL_LOCAL, NULL, 0);
	grow_stack();
	maps = fopen("/proc/thread-self/maps", "re");
	if (!maps)
		return -errno;
	while (getline(&line, &room, maps) > 0)
		populate(line);
	free(line);
	fclose(maps);

	clock_gettime(CLOCK_MONOTONIC, &now);
	settled = true;
	return 0;
}

int workload_resettle(void)
{
	return settled ? workload_settle() : 0;
}
