// SPDX-License-Identifier: GPL-2.0-only
#include "event_code_tests/locked_memory.h"

#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "harness/expect_event.h"
#include "harness/require.h"

#define UNUSED_UIDS 0x7f000000 /* above the ranges that systemd and container managers give out */
/* The kernel keeps a ring's page pointers in one allocation, which fails for a huge ring. */
#define LARGEST_RING 256 /* data pages */
/* A case uses up the allowance for real, so it is held to this part of the machine's memory. */
#define MEMORY_SHARE 64

void become_new_user(size_t pages, u64 keep)
{
	struct rlimit limit;

	REQUIRE_CAPABILITY(CAP_SETUID);
	require_unprivileged_access();
	ASSERT_OK(ERRNO(getrlimit(RLIMIT_MEMLOCK, &limit)));
	limit.rlim_cur = pages * getpagesize();
	REQUIRE(limit.rlim_cur <= limit.rlim_max,
		"needs %zu pages of locked memory: raise ulimit -l", pages);
	ASSERT_OK(ERRNO(setrlimit(RLIMIT_MEMLOCK, &limit)));
	ASSERT_OK(ERRNO(prctl(PR_SET_KEEPCAPS, 1, 0, 0, 0)));
	ASSERT_OK(ERRNO(setuid(UNUSED_UIDS + getpid())));
	drop_privilege(keep);
}

size_t ring_allowance(void)
{
	u64 pages, most = sysconf(_SC_PHYS_PAGES) / MEMORY_SHARE;
	struct cpus online;

	ASSERT_OK(cpus_online(&online));
	pages = kernel_sysctl("perf_event_mlock_kb") / (getpagesize() / 1024);
	pages *= cpus_count(&online);
	REQUIRE(pages <= most,
		"needs a smaller kernel.perf_event_mlock_kb: using it up would pin over 1/%d of the memory",
		MEMORY_SHARE);
	return pages;
}

int map_new_ring(struct ring *ring, size_t data_pages)
{
	struct event event = software_event(PERF_COUNT_SW_DUMMY);
	int err;

	ASSERT_OPEN(&event, NO_GROUP);
	err = ring_map(ring, &event, data_pages, RING_CONSUME);
	event_close(&event);
	return err;
}

void use_ring_pages(size_t pages)
{
	while (pages) {
		/* The largest ring that fits: a control page, and a power of two or none for data. */
		size_t data = pages > 1 ? 1 : 0;
		struct ring ring;

		while (data && data < LARGEST_RING && 2 * data < pages)
			data *= 2;
		ASSERT_OK(map_new_ring(&ring, data));
		pages -= data + 1;
	}
}

size_t pinned_pages(void)
{
	char status[16384];
	const char *line;

	ASSERT_OK(file_read("/proc/self/status", status, sizeof(status)));
	line = strstr(status, "VmPin:");
	if (!line)
		FAIL("/proc/self/status has no VmPin");
	return strtoul(line + strlen("VmPin:"), NULL, 10) * 1024 / getpagesize();
}
