// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <limits.h>

#include "pmu/event.h"
#include "pmu/lockdown.h"

/* No descriptor has this number. The kernel looks for the leader after it has asked the lockdown. */
#define NO_SUCH_LEADER INT_MAX

bool kernel_is_locked_down(void)
{
	struct event plain = software_event(PERF_COUNT_SW_DUMMY), revealing = plain;

	revealing.attr.sample_type = PERF_SAMPLE_REGS_INTR;
	revealing.attr.sample_regs_intr = 1;
	/* A seccomp filter may say EPERM too, but says it to both. */
	return event_open_with_group(&revealing, NO_SUCH_LEADER) == -EPERM &&
	       event_open_with_group(&plain, NO_SUCH_LEADER) != -EPERM;
}
