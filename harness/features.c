// SPDX-License-Identifier: GPL-2.0-only
#include <stdlib.h>

#include "harness/features.h"
#include "pmu/arch.h"

#define VARIABLE "PERF_SELFTESTS_LACKS"
#define SEPARATORS " \t\r\n,"

/* The names are released: none may change. lab/run reads them from here. */
static const struct {
	const char *name, *ability;
} features[NR_FEATURES] = {
	[FEATURE_TWO_CPUS] = { "two-cpus", "run tasks on two CPUs" },
	[FEATURE_NEWER_KERNEL] = { "newer-kernel", "offer what only a newer kernel has" },
	[FEATURE_SMALL_PAGES] = { "small-pages",
				  "map a ring that is smaller than the largest record" },
	[FEATURE_PAGE_LOOKUP] = { "page-lookup", "sample a page's frame and size" },
	[FEATURE_MSR_PMU] = { "msr-pmu", "count with the msr PMU" },
	[FEATURE_SYSCALL_TRACEPOINTS] = { "syscall-tracepoints",
					  "trace this program's system calls by name" },
	[FEATURE_BPF_FUNCTIONS] = { "bpf-functions", "compile a BPF program that has subprograms" },
	[FEATURE_WATCHPOINTS] = { "watchpoints", "set so many watchpoints" },
	[FEATURE_EXECUTE_BREAKPOINTS] = { "execute-breakpoints",
					  "set so many execute breakpoints" },
	[FEATURE_BREAKPOINT_STEPPING] = { "breakpoint-stepping",
					  "step over a breakpoint, and so hit it twice" },
	[FEATURE_USER_WATCHPOINTS] = { "user-watchpoints",
				       "match a watchpoint that is for user mode alone" },
	[FEATURE_TWIN_WATCHPOINTS] = { "twin-watchpoints",
				       "report two watchpoints on one address" },
	[FEATURE_STEPPED_WATCHPOINT] = { "stepped-watchpoint",
					 "single-step an access to a watchpoint" },
	[FEATURE_CORE_PMU] = { "core-pmu", "open hardware events" },
	[FEATURE_NAMED_EVENTS] = { "named-events", "list an event in sysfs" },
	[FEATURE_HARDWARE_COUNTING] = { "hardware-counting", "enable a hardware counter" },
	[FEATURE_BRANCH_COUNTING] = { "branch-counting", "count branches" },
	[FEATURE_EACH_OVERFLOW] = { "each-overflow", "interrupt at each overflow of a counter" },
	[FEATURE_THRESHOLDS] = { "thresholds",
				 "count the cycles in which an event reaches a threshold" },
	[FEATURE_ANY_THREAD] = { "any-thread", "count both threads of a core at once" },
	[FEATURE_USER_READS] = { "user-reads", "read a counter from user mode" },
	[FEATURE_USER_CLOCK] = { "user-clock", "give perf's clock to user mode" },
	[FEATURE_MANY_COUNTERS] = { "many-counters", "count one event on so many counters" },
	[FEATURE_MODE_FILTER] = { "mode-filter", "tell user mode from the kernel in a count" },
	[FEATURE_EXACT_INSTRUCTIONS] = { "exact-instructions", "count instructions exactly" },
	[FEATURE_TOPDOWN] = { "topdown", "open Intel's topdown events" },
	[FEATURE_GROUP_CHECK] = { "group-check", "refuse a group that is too large" },
	[FEATURE_INTEL_PMU] = { "intel-pmu", "load Intel's PMU driver" },
	[FEATURE_AMD_PMU] = { "amd-pmu", "load AMD's PMU driver" },
	[FEATURE_MISS_EVENTS] = { "miss-events", "count accesses, misses and mispredictions" },
	[FEATURE_REFERENCE_CYCLES] = { "reference-cycles", "count reference cycles" },
	[FEATURE_NMI_WATCHDOG] = { "nmi-watchdog", "give a counter to the NMI watchdog" },
	[FEATURE_PMU_REGISTERS] = { "pmu-registers", "show the PMU's own registers" },
	[FEATURE_KVM] = { "kvm", "run a KVM guest" },
	[FEATURE_RAPL] = { "rapl", "count energy" },
	[FEATURE_POWERCAP] = { "powercap", "report energy through powercap" },
	[FEATURE_CSTATE] = { "cstate", "count the time in C-states" },
	[FEATURE_UNCORE] = { "uncore", "count with an uncore PMU" },
	[FEATURE_POWER_DRIVER] = { "power-driver", "load a PMU driver of POWER9 or later" },
	[FEATURE_POWER9_DRIVER] = { "power9-driver", "load POWER9's PMU driver" },
	[FEATURE_POWER10_DRIVER] = { "power10-driver", "load POWER10's PMU driver" },
	[FEATURE_BRANCH_RECORDS] = { "branch-records", "record branches" },
	[FEATURE_INDIRECT_CALL_FILTER] = { "indirect-call-filter", "record indirect calls alone" },
	[FEATURE_BRANCH_FILTERS] = { "branch-filters", "tell every type of branch apart" },
	[FEATURE_BRANCH_CALL_STACK] = { "branch-call-stack", "keep a call stack of branches" },
	[FEATURE_PEBS] = { "pebs", "sample with Intel's PEBS" },
	[FEATURE_ADAPTIVE_PEBS] = { "adaptive-pebs", "choose the layout of a PEBS record" },
	[FEATURE_PEBS_FLAGS] = { "pebs-flags", "put the arithmetic flags in a PEBS record" },
	[FEATURE_STORE_LATENCY] = { "store-latency", "time a store with PEBS" },
	[FEATURE_IBS] = { "ibs", "sample with AMD's IBS" },
	[FEATURE_HARDWARE_TRACE] = { "hardware-trace", "trace with Intel PT or Arm SPE" },
	[FEATURE_NVME] = { "nvme", "offer an NVMe controller" },
	[FEATURE_NVME_LOOP_TARGET] = { "nvme-loop-target", "run the kernel's NVMe loop target" },
	[FEATURE_NVME_CHANGED_ZONES] = { "nvme-changed-zones", "serve the changed-zones log" },
	[FEATURE_NVME_ENDURANCE_UNITS] = { "nvme-endurance-units", "report endurance data units" },
	[FEATURE_NVME_WITHOUT_ENDURANCE] = { "nvme-without-endurance",
					     "offer a disk that lacks the endurance log" },
	[FEATURE_NVME_WITHOUT_FDP] = { "nvme-without-fdp",
				       "offer a disk that lacks the FDP statistics log" },
	[FEATURE_TEST_PMU] = { "test-pmu",
			       "drive the test PMU on this kernel: use lab/run --tree LINUX x86_64" },
};

static enum feature feature_named(const char *word, size_t length)
{
	for (enum feature feature = 0; feature < NR_FEATURES; feature++) {
		if (strlen(features[feature].name) == length &&
		    !strncmp(features[feature].name, word, length))
			return feature;
	}
	FAIL(VARIABLE " names '%.*s', which is no feature", (int)length, word);
}

bool machine_lacks(enum feature feature)
{
	const char *word = getenv(VARIABLE) ?: "";

	for (size_t length; *(word += strspn(word, SEPARATORS)); word += length) {
		length = strcspn(word, SEPARATORS);
		if (feature_named(word, length) == feature)
			return true;
	}
	/* Many labs run QEMU with no description of ours, and its x86 CPU says what it is. */
	return (feature == FEATURE_TWIN_WATCHPOINTS || feature == FEATURE_STEPPED_WATCHPOINT) &&
	       arch_has_qemu_watchpoints;
}

void require_feature(enum feature feature)
{
	if (machine_lacks(feature))
		SKIP(leave_case(), "this machine cannot %s", features[feature].ability);
}
