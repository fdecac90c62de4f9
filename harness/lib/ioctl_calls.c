// SPDX-License-Identifier: GPL-2.0-only
#include "harness/lib/ioctl_calls.h"

#include <sys/ioctl.h>
#include <sys/mman.h>

#include "harness/expect_event.h"

int refresh(const struct event *event, int overflows)
{
	return event_ioctl(event, PERF_EVENT_IOC_REFRESH, overflows);
}

int set_period(const struct event *event, u64 period)
{
	return event_ioctl(event, PERF_EVENT_IOC_PERIOD, (uintptr_t)&period);
}

int set_output(const struct event *event, int fd)
{
	return event_ioctl(event, PERF_EVENT_IOC_SET_OUTPUT, fd);
}

int pause_output(const struct event *event, u32 paused)
{
	return event_ioctl(event, PERF_EVENT_IOC_PAUSE_OUTPUT, paused);
}

int set_filter(const struct event *event, const char *filter)
{
	return event_ioctl(event, PERF_EVENT_IOC_SET_FILTER, (uintptr_t)filter);
}

int set_bpf(const struct event *event, int program)
{
	return event_ioctl(event, PERF_EVENT_IOC_SET_BPF, program);
}

int modify(const struct event *event)
{
	return event_ioctl(event, PERF_EVENT_IOC_MODIFY_ATTRIBUTES, (uintptr_t)&event->attr);
}

uintptr_t bad_address(void)
{
	return MUST(ERRNO(mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)));
}

void hit_enabled(const struct event *event, enum workload workload, unsigned int hits)
{
	ENABLE(event);
	ASSERT_OK(workload_run(workload, hits));
	DISABLE(event);
}
