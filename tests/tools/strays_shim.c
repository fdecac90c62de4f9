// SPDX-License-Identifier: GPL-2.0-only
/*
 * A preloaded library that does to a case's pages what a kernel may do at any time. STRAYS says what:
 *
 *   read      reads each page just before it is populated, which caches it as read-only
 *   page_out  before each fault of the workload, reclaims all that is not locked
 *   unmap     before each, unmaps the C library's code even if it is locked, as a migration does
 */
#include <fcntl.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#define POPULATE_WRITE 23 /* MADV_POPULATE_WRITE */
#define DONTNEED_LOCKED 24 /* MADV_DONTNEED_LOCKED */

static const char *attack = "";

static __attribute__((constructor)) void start(void)
{
	attack = getenv("STRAYS") ?: "";
}

static void read_each_page(const volatile char *start, size_t size)
{
	for (size_t offset = 0; offset < size; offset += getpagesize())
		(void)start[offset];
}

/* No malloc() here, since it could map memory or fault. */
static void attack_mappings(bool even_locked)
{
	int maps = open("/proc/thread-self/maps", O_RDONLY | O_CLOEXEC);
	char text[16384], *rest = text, *line;
	size_t size = 0;
	ssize_t got;

	while ((got = read(maps, text + size, sizeof(text) - 1 - size)) > 0)
		size += got;
	text[size] = 0;
	close(maps);

	while ((line = strsep(&rest, "\n")) && *line) {
		uintptr_t start = strtoul(line, &line, 16);
		size_t length = strtoul(line + 1, &line, 16) - start;

		if (!even_locked)
			syscall(SYS_madvise, start, length, MADV_PAGEOUT);
		/* MADV_PAGEOUT spares pages that others map too, and reclaim does not. */
		if (!strncmp(line, " r-xp", 5) && strstr(line, "libc"))
			syscall(SYS_madvise, start, length,
				even_locked ? DONTNEED_LOCKED : MADV_DONTNEED);
	}
}

int madvise(void *start, size_t size, int advice)
{
	/* The workload drops its one page before each fault. A long run gets a few attacks. */
	static __thread unsigned int drops;
	bool before_a_fault = advice == MADV_DONTNEED && size == (size_t)getpagesize();

	if (advice == POPULATE_WRITE && !strcmp(attack, "read"))
		read_each_page(start, size);
	if (before_a_fault && strcmp(attack, "read") != 0 && (++drops < 32 || drops % 256 == 0))
		attack_mappings(!strcmp(attack, "unmap"));
	return (int)syscall(SYS_madvise, start, size, advice);
}
