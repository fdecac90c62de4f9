/* SPDX-License-Identifier: GPL-2.0-only */
/* The registers that select what each general counter counts. */
#ifndef EVENT_CODE_TESTS_SUPPORT_X86_REGISTERS_H
#define EVENT_CODE_TESTS_SUPPORT_X86_REGISTERS_H

#include "event_code_tests/support/x86/counters.h"
#include "harness/lib/msr.h"

/* SDM, "Layout of IA32_PERFEVTSELx MSRs". The APM's PerfEvtSel has the same bits, but for AnyThread. */
#define SELECT_CODE 0xffffULL /* the event and its unit mask */
#define SELECT_USER (1ULL << 16)
#define SELECT_KERNEL (1ULL << 17)
#define SELECT_EDGE (1ULL << 18)
#define SELECT_INTERRUPT (1ULL << 20)
#define SELECT_ANY_THREAD (1ULL << 21)
#define SELECT_ENABLE (1ULL << 22)
#define SELECT_INVERT (1ULL << 23)
#define SELECT_THRESHOLD(count) ((u64)(count) << 24)

/* As require_msrs(), and skips unless their addresses are known. The caller's CPU is @pmu's. */
void require_registers(const struct pmu *pmu);
/* That of general counter @counter. */
u64 select_register(int counter);

/* The general counter that is enabled with @bits under @mask, or -1. */
int counter_selecting(const struct pmu *pmu, u64 mask, u64 bits);

#endif
