// SPDX-License-Identifier: GPL-2.0-only
/* Does what the NMI watchdog does: keeps pinned events on CPU 0, from the background, for good. */
#include <stdio.h>
#include <unistd.h>

#include "pmu/event.h"

#define HELD 2

int main(void)
{
	for (int i = 0; i < HELD; i++) {
		struct event event = hardware_event(PERF_COUNT_HW_CPU_CYCLES);

		event.pid = -1;
		event.cpu = 0;
		event.attr.pinned = 1;
		if (event_open(&event) || event_enable(&event))
			return 1;
	}
	printf("holding %d counters\n", HELD);
	fflush(stdout);
	return daemon(1, 1) || pause();
}
