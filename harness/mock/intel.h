/* SPDX-License-Identifier: GPL-2.0-only */
/* Mock Intel CPUs, for model tests of event strings. */
#ifndef HARNESS_MOCK_INTEL_H
#define HARNESS_MOCK_INTEL_H

#include "pmu/event_list.h"

enum mock_cpu {
	SKYLAKE, /* no slots */
	ICE_LAKE, /* slots, and the metrics of level 1 */
	SAPPHIRE_RAPIDS, /* level 2 too */
	ALDER_LAKE /* hybrid: the same on its big cores, and no slots on the small ones */
};

/* Makes the CPU's sysfs, with a software PMU. mock_pmu() can add more. */
void mock_intel(enum mock_cpu cpu);

/*
 * On the PMUs in sysfs, @input must regroup to @expected, written as in topdown_cases.h. On a
 * hybrid CPU the groups may come in any order.
 */
void expect_grouping(const char *input, const char *expected);

#endif
