/* SPDX-License-Identifier: GPL-2.0-only */
/* Released names. Nothing in the project uses them. */
#ifndef COMPAT_COUNTING_TESTS_TIMING_H
#define COMPAT_COUNTING_TESTS_TIMING_H

#include "harness/lib/timing.h"
#include "harness/require.h"

static inline int stay_on_one_cpu(void)
{
	int cpu;

	require_cpus(&cpu, 1);
	ASSERT_OK(cpu_pin(cpu));
	return cpu;
}

#endif
