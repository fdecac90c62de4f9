// SPDX-License-Identifier: GPL-2.0-only
#include "counting_tests/support/breakpoints.h"

#include <unistd.h>

#include "harness/expect.h"

struct event idle_watchpoint(pid_t pid, int cpu)
{
	static long word;
	struct event event = breakpoint_event(HW_BREAKPOINT_W, &word, sizeof(word));

	event.pid = pid;
	event.cpu = cpu;
	return event;
}

int probe_free_slots(struct event event)
{
	int fds[SLOTS_MAX], nr = 0, err = 0;

	while (nr < SLOTS_MAX && !(err = event_open(&event)))
		fds[nr++] = event.fd;
	EXPECT_ERROR(ENOSPC, err);
	for (int i = 0; i < nr; i++)
		close(fds[i]);
	return nr;
}
