/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Stable names for features that one of the lab's machines may lack. "lacks NAME" in a machine file
 * reaches a binary as a word of PERF_SELFTESTS_LACKS. A case that needs the feature then skips with
 * "this machine cannot ...", which the runner's --require accepts.
 */
#ifndef HARNESS_FEATURES_H
#define HARNESS_FEATURES_H

#include "harness/expect.h"

/* Each has a line in features.c. */
enum feature {
	FEATURE_TWO_CPUS,
	FEATURE_NEWER_KERNEL,
	FEATURE_SMALL_PAGES,
	FEATURE_PAGE_LOOKUP,
	FEATURE_MSR_PMU,
	FEATURE_SYSCALL_TRACEPOINTS,
	FEATURE_BPF_FUNCTIONS,
	FEATURE_WATCHPOINTS,
	FEATURE_EXECUTE_BREAKPOINTS,
	FEATURE_BREAKPOINT_STEPPING,
	FEATURE_USER_WATCHPOINTS,
	FEATURE_TWIN_WATCHPOINTS,
	FEATURE_STEPPED_WATCHPOINT,
	FEATURE_CORE_PMU,
	FEATURE_NAMED_EVENTS,
	FEATURE_HARDWARE_COUNTING,
	FEATURE_BRANCH_COUNTING,
	FEATURE_MANY_COUNTERS,
	FEATURE_EACH_OVERFLOW,
	FEATURE_THRESHOLDS,
	FEATURE_ANY_THREAD,
	FEATURE_USER_READS,
	FEATURE_USER_CLOCK,
	FEATURE_MODE_FILTER,
	FEATURE_EXACT_INSTRUCTIONS,
	FEATURE_TOPDOWN,
	FEATURE_GROUP_CHECK,
	FEATURE_INTEL_PMU,
	FEATURE_AMD_PMU,
	FEATURE_MISS_EVENTS,
	FEATURE_REFERENCE_CYCLES,
	FEATURE_NMI_WATCHDOG,
	FEATURE_PMU_REGISTERS,
	FEATURE_KVM,
	FEATURE_RAPL,
	FEATURE_POWERCAP,
	FEATURE_CSTATE,
	FEATURE_UNCORE,
	FEATURE_POWER_DRIVER,
	FEATURE_POWER9_DRIVER,
	FEATURE_POWER10_DRIVER,
	FEATURE_BRANCH_RECORDS,
	FEATURE_INDIRECT_CALL_FILTER,
	FEATURE_BRANCH_FILTERS,
	FEATURE_BRANCH_CALL_STACK,
	FEATURE_PEBS,
	FEATURE_ADAPTIVE_PEBS,
	FEATURE_PEBS_FLAGS,
	FEATURE_STORE_LATENCY,
	FEATURE_IBS,
	FEATURE_HARDWARE_TRACE,
	FEATURE_NVME,
	FEATURE_NVME_LOOP_TARGET,
	FEATURE_NVME_CHANGED_ZONES,
	FEATURE_NVME_ENDURANCE_UNITS,
	FEATURE_NVME_WITHOUT_ENDURANCE,
	FEATURE_NVME_WITHOUT_FDP,
	FEATURE_TEST_PMU,
	NR_FEATURES
};

bool machine_lacks(enum feature feature);
/* Skips if the machine file says that it lacks @feature. For an emulator's limit that no probe can find. */
void require_feature(enum feature feature);

/* REQUIRE(holds, ...), but the skip is one that --require accepts if the machine file lacks @feature. */
#define REQUIRE_FEATURE(feature, holds, ...)             \
	do {                                             \
		if (!(holds)) {                          \
			require_feature(feature);        \
			SKIP(leave_case(), __VA_ARGS__); \
		}                                        \
	} while (0)

#endif
