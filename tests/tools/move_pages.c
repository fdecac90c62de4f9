// SPDX-License-Identifier: GPL-2.0-only
/*
 * For a guest with two NUMA nodes and swap: for ever, moves written pages of the newest processes
 * from one node to the other, and pages out those that it can.
 */
#include <linux/mempolicy.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include "pmu/file.h"

#define NEWEST 4 /* a case, its fixture's process, and two children */
#define PAUSE_US 20000

static long newest_pid(void)
{
	char text[128];

	return file_read("/proc/loadavg", text, sizeof(text)) < 0 ?
		       0 :
		       strtol(strrchr(text, ' '), NULL, 10);
}

/* The top of a mapping is where a stack is in use. migrate_pages() would take too long under emulation. */
static void move_top(long pid, uintptr_t end, int node)
{
	void *pages[] = { (char *)end - getpagesize(), (char *)end - 2L * getpagesize(),
			  (char *)end - 3L * getpagesize() };
	int nodes[] = { node, node, node }, results[ARRAY_SIZE(pages)];

	syscall(SYS_move_pages, pid, ARRAY_SIZE(pages), pages, nodes, results, MPOL_MF_MOVE);
}

static void disturb(long pid, int node)
{
	int process = (int)syscall(SYS_pidfd_open, pid, 0);
	char path[64], line[512], *rest;
	FILE *maps;

	snprintf(path, sizeof(path), "/proc/%ld/maps", pid);
	maps = fopen(path, "re");
	while (maps && fgets(line, sizeof(line), maps)) {
		uintptr_t start = strtoul(line, &rest, 16);
		struct iovec range = { (void *)start, strtoul(rest + 1, &rest, 16) - start };

		if (strncmp(rest, " rw", 3) != 0)
			continue;
		move_top(pid, start + range.iov_len, node);
		syscall(SYS_process_madvise, process, &range, 1, MADV_PAGEOUT, 0);
	}
	if (maps)
		fclose(maps);
	if (process >= 0)
		close(process);
}

int main(void)
{
	for (int node = 0;; node = !node) {
		long newest = newest_pid();

		for (long pid = newest; pid > newest - NEWEST && pid > getpid(); pid--)
			disturb(pid, node);
		usleep(PAUSE_US);
	}
}
