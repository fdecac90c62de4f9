/* SPDX-License-Identifier: GPL-2.0-only */
/* Released names. Nothing in the project uses them. */
#ifndef COMPAT_COUNTING_TESTS_FAMILY_H
#define COMPAT_COUNTING_TESTS_FAMILY_H

#include "counting_tests/support/grandchild.h"
#include "harness/lib/placement.h"
#include "harness/require.h"

#define keep_events_unswapped forbid_context_swap

static inline void grandchild_fault(struct child *child, unsigned int faults)
{
	grandchild_run(child, WORKLOAD_FAULT, faults);
}

#endif
