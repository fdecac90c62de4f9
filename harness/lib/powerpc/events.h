/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Raw event codes of POWER9 and later, and their parts. The layout is drawn at the top of
 * arch/powerpc/perf/power10-pmu.c. The PM_ names are those of the power*-events-list.h beside it,
 * and of perf's tables in tools/perf/pmu-events/arch/powerpc.
 */
#ifndef HARNESS_LIB_POWERPC_EVENTS_H
#define HARNESS_LIB_POWERPC_EVENTS_H

#include "pmu/abi.h"

/* The low byte of a code is its selector. These fields lie in the same place on every CPU. */
#define CODE_MARKED (1ULL << 8)
#define CODE_COMBINE(value) ((u64)(value) << 10)
#define CODE_UNIT(unit) ((u64)(unit) << 12)
#define CODE_PMC(pmc) ((u64)(pmc) << 16)
#define CODE_CACHE_SEL(value) ((u64)(value) << 20)
#define CODE_SAMPLING(eligible, mode) ((u64)SAMPLING(eligible, mode) << 24)
#define CODE_THRESHOLD(select, start, stop) \
	((u64)(select) << 29 | (u64)(stop) << 32 | (u64)(start) << 36)
#define CODE_BRANCH_HISTORY (1ULL << 62) /* for event-based branches */

/* POWER9 only. */
#define CODE_THRESH_CMP(value) ((u64)(value) << 40)

/* From POWER10. The source is src_sel, invert_bit, src_mask and src_match as one. */
#define CODE_RADIX_SCOPE (1ULL << 9)
#define CODE_L2L3_SEL(value) ((u64)(value) << 40)
#define CODE_SOURCE(value) ((u64)(value) << 45)

/* A value of the field sample_mode: which instructions may be marked, and how they are picked. */
#define SAMPLING(eligible, mode) ((eligible) << 2 | (mode))
#define ELIGIBLE_LOADS 5
#define ELIGIBLE_STORES 7

/* The L2 and L3 caches report through these units. */
#define FIRST_CACHE_UNIT 6
#define LAST_CACHE_UNIT 9

/* PMC1 to PMC4 can count any event. PMC5 and PMC6 count one each. */
#define PROGRAMMABLE_PMCS 4
#define ALL_PMCS 6
#define PM_RUN_INST_CMPL 0x500fa
#define PM_RUN_CYC 0x600f4

/* The same two for any programmable counter. From POWER10 the driver adds _ALT to these names. */
#define PM_INST_CMPL 0x00002
#define PM_CYC 0x0001e

/* POWER9 has a second code, on another counter, for each of these events. */
#define PM_RUN_INST_CMPL_ALT 0x400fa
#define PM_RUN_CYC_ALT 0x200f4
#define PM_BR_2PATH 0x20036
#define PM_BR_2PATH_ALT 0x40036
#define PM_INST_DISP 0x200f2
#define PM_INST_DISP_ALT 0x300f2
#define PM_LD_MISS_L1 0x3e054
#define PM_LD_MISS_L1_ALT 0x400f0

/* Loads from the L1 cache on PMC1. On each counter, this selector makes a code with no second one. */
#define PLAIN_SELECTOR 0xfc
#define PM_LD_REF_L1 (CODE_PMC(1) | PLAIN_SELECTOR)

/* Data that came from the source which the code names: POWER10's PM_XFER_FROM_SRC_PMCn. */
#define PM_XFER_FROM_SRC(pmc) (CODE_PMC(pmc) | CODE_UNIT(0xc) | 0x40)
/* PM_DATA_RADIX_PROCESS_L2_PTE_FROM_L2 on PMC1, and _FROM_L3 on PMC2. */
#define RADIX_PTE_EVENT(pmc) (CODE_PMC(pmc) | CODE_UNIT(4) | CODE_RADIX_SCOPE | 0x42)
/* One of the L2 cache's events: 0x46080 is POWER9's PM_L2_DISP_ALL_L2MISS. */
#define L2_EVENT(pmc) (CODE_PMC(pmc) | CODE_UNIT(FIRST_CACHE_UNIT) | 0x80)

#define PM_MRK_INST_CMPL (CODE_PMC(4) | CODE_MARKED | 0xe0)
#define PM_THRESH_MET (CODE_PMC(1) | CODE_MARKED | 0xec)

/* What POWER10's mem-loads (0x35340401e0) and mem-stores add to PM_MRK_INST_CMPL. */
#define LATENCY_THRESHOLD CODE_THRESHOLD(1, 3, 5)
#define TIMED_LOADS (CODE_SAMPLING(ELIGIBLE_LOADS, 0) | LATENCY_THRESHOLD)
#define TIMED_STORES (CODE_SAMPLING(ELIGIBLE_STORES, 0) | LATENCY_THRESHOLD)

#endif
