/* SPDX-License-Identifier: GPL-2.0-only */
/* Released names. Nothing in the project uses them. */
#ifndef COMPAT_HARNESS_CGROUP_H
#define COMPAT_HARNESS_CGROUP_H

#include "harness/lib/cgroup.h"

static inline struct event in_cgroup_after_plain_event(struct event event,
						       const struct cgroup *cgroup, int cpu)
{
	keep_plain_event_on_cpu(cpu);
	return in_cgroup(event, cgroup, cpu);
}

#define in_cgroup(...) in_cgroup_after_plain_event(__VA_ARGS__)

#endif
