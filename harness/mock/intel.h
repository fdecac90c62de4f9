/* SPDX-License-Identifier: GPL-2.0-only */
/* Mock Intel CPUs, for model tests of event strings. */
#ifndef HARNESS_MOCK_INTEL_H
#define HARNESS_MOCK_INTEL_H

#include "pmu/event_list.h"

enum mock_cpu {
	SKYLAKE,
	ICE_LAKE,
	SAPPHIRE_RAPIDS,
	ALDER_LAKE
};

/* Makes the CPU's sysfs, with a software PMU. mock_pmu() can add more. */
void mock_intel(enum mock_cpu cpu);

/*
 * On the PMUs in sysfs, @input must regroup to @expected, written as in topdown_cases.h. On a
 * hybrid CPU the groups may come in any order.
 */
void expect_grouping(const char *input, const char *expected);

#endif
