/* SPDX-License-Identifier: GPL-2.0-only */
/* What CPUID says about the counters of the CPU that the caller is on. */
#ifndef EVENT_CODE_TESTS_SUPPORT_X86_COUNTERS_H
#define EVENT_CODE_TESTS_SUPPORT_X86_COUNTERS_H

#include "harness/lib/counter_group.h"

/* Event 0 is none of the hardware's. Intel's driver takes this code to mean fixed counter 2. */
#define FIXED_REFERENCE_CYCLES 0x0300
/* The PPR's "Retired SSE/AVX FLOPs", which from family 17h on needs a second counter. */
#define AMD_FLOPS 0xff03

bool is_intel(void);
/* Or Hygon. */
bool is_amd(void);
void require_intel(void);
/* Skips unless AMD_FLOPS takes two counters. */
void require_amd_pairs(void);

/* Skips where CPUID does not tell. */
int announced_general_counters(const struct pmu *pmu);
/* Whether it has Intel's first three fixed counters. */
bool announces_fixed_counters(void);

/* @event, which is one of counter_event(), with another code. */
struct event with_code(struct event event, u64 config);

#endif
