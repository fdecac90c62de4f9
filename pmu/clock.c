// SPDX-License-Identifier: GPL-2.0-only
#include <stdlib.h>
#include <string.h>

#include "pmu/clock.h"
#include "pmu/file.h"

#define NANO 1000000000LL

u64 clock_ns(clockid_t clock)
{
	struct timespec now = {};

	clock_gettime(clock, &now);
	return now.tv_sec * NANO + now.tv_nsec;
}

static s64 namespace_offset(const char *name)
{
	char text[256], *at;
	s64 seconds;

	if (file_read("/proc/self/timens_offsets", text, sizeof(text)) < 0)
		return 0;
	at = strstr(text, name);
	if (!at)
		return 0;
	seconds = strtoll(at + strlen(name), &at, 10);
	return seconds * NANO + strtoll(at, NULL, 10);
}

u64 host_clock_ns(clockid_t clock)
{
	s64 offset = 0;

	if (clock == CLOCK_MONOTONIC || clock == CLOCK_MONOTONIC_RAW)
		offset = namespace_offset("monotonic");
	else if (clock == CLOCK_BOOTTIME)
		offset = namespace_offset("boottime");
	return clock_ns(clock) - offset;
}

void spin_ns(u64 nanoseconds)
{
	u64 end = clock_ns(CLOCK_THREAD_CPUTIME_ID) + nanoseconds;

	/* Mostly in user mode: reading this clock is a system call. */
	while (clock_ns(CLOCK_THREAD_CPUTIME_ID) < end) {
		for (volatile int turn = 0; turn < 2000; turn++)
			;
	}
}
