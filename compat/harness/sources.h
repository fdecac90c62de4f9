/* SPDX-License-Identifier: GPL-2.0-only */
/* Released names. Nothing in the project uses them. */
#ifndef COMPAT_HARNESS_SOURCES_H
#define COMPAT_HARNESS_SOURCES_H

#include "harness/lib/placement.h"
#include "harness/lib/sources.h"
#include "pmu/strays.h"

/* A released test may fault on the page unannounced. */
#define workload_address(workload) (strays_ignore(), workload_address(workload))

static inline struct event inherited_sparing_uprobes(struct event event)
{
	forbid_context_swap_for_uprobe(&event);
	return inherited(event);
}

#define inherited(...) inherited_sparing_uprobes(__VA_ARGS__)

#endif
