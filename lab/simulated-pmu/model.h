/* SPDX-License-Identifier: GPL-2.0-only */
/* The facts that tell one CPU's PMU from another's. models.c has the tables. */
#ifndef SIMULATED_PMU_MODEL_H
#define SIMULATED_PMU_MODEL_H

#include "lab/simulated-pmu/types.h"

/* What an event can count. */
enum signal {
	SIGNAL_NONE,
	SIGNAL_CYCLES,
	SIGNAL_REFERENCE_CYCLES,
	SIGNAL_SLOTS,
	SIGNAL_INSTRUCTIONS,
	SIGNAL_BRANCHES,
	/* These are properties of one instruction, which only single steps show. */
	SIGNAL_TAKEN_BRANCHES,
	SIGNAL_CONDITIONAL_BRANCHES,
	SIGNAL_CALLS,
	SIGNAL_RETURNS,
	SIGNAL_MISPREDICTS,
	/* These also need its accesses to memory. */
	SIGNAL_LOADS,
	SIGNAL_STORES,
	SIGNAL_SLOW_LOADS, /* slower than MSR_PEBS_LD_LAT_THRESHOLD */
	SIGNAL_FIRST_CACHE_MISSES,
	SIGNAL_LAST_CACHE_MISSES,
	SIGNAL_TLB_MISSES,
};

struct event_code {
	u32 event;
	u8 umask;
	enum signal signal;
};

enum lbr_kind {
	LBR_NONE,
	LBR_MODEL_SPECIFIC,
	LBR_ARCHITECTURAL,
	LBR_AMD_V2,
};

/* Each list ends with a zero. */
struct model {
	const char *name;
	bool amd;
	u8 version; /* of Intel's architectural performance monitoring, or AMD's PerfMon */
	u8 nr_general, nr_fixed;
	u8 width; /* of a counter, in bits */
	u8 slots_per_cycle;
	u8 nr_metrics; /* in PERF_METRICS */
	const struct event_code *events;
	const u32 *event_msrs; /* extra registers of events that never occur here */

	u8 core_type; /* of a hybrid CPU, as in CPUID leaf 0x1a */
	const struct model *small_core; /* each second CPU is one */

	u8 pebs_format;
	u64 pebs_counters; /* as bits of IA32_PERF_GLOBAL_CTRL */
	u64 pebs_without_skid; /* those that record the very event that overflows them */
	bool pebs_has_two_latencies;
	bool pebs_lock_before_tlb; /* the order of those bits in the source of the data */

	enum lbr_kind lbr;
	u8 lbr_depth;
	bool ibs;

	const u32 *energy_msrs;
	const u32 *residency_msrs;
	const u32 *uncore_msrs; /* the fixed control, its counter, and any global control */
};

const struct model *find_model(const char *name);

#endif
