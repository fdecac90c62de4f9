// SPDX-License-Identifier: GPL-2.0-only
#include "pmu/cgroup_event.h"

struct event event_for_cgroup(struct event event, int folder, int cpu)
{
	event.pid = folder;
	event.cpu = cpu;
	event.flags |= PERF_FLAG_PID_CGROUP;
	return event;
}

struct event open_plain_cpu_event(int cpu)
{
	struct event plain = software_event(PERF_COUNT_SW_DUMMY);

	plain.pid = -1;
	plain.cpu = cpu;
	event_open(&plain);
	return plain;
}

int try_cgroup_event(int folder, int cpu)
{
	struct event plain = open_plain_cpu_event(cpu);
	struct event event = event_for_cgroup(software_event(PERF_COUNT_SW_DUMMY), folder, cpu);
	int err = event_open(&event);

	event_close(&event);
	event_close(&plain);
	return err;
}
