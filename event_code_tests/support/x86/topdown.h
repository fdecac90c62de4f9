/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Intel's topdown events. Their codes are those that sysfs lists. The only source for the rules
 * on them is the kernel's driver: intel_pmu_hw_config() in arch/x86/events/intel/core.c.
 */
#ifndef EVENT_CODE_TESTS_SUPPORT_X86_TOPDOWN_H
#define EVENT_CODE_TESTS_SUPPORT_X86_TOPDOWN_H

#include "harness/expect_event.h"
#include "harness/require.h"

/* A config is umask << 8 | event. Event 0 is none of the hardware's: the driver uses it for these. */
#define SLOTS 0x400
#define INSTRUCTIONS_RETIRED 0xc0 /* INST_RETIRED.ANY_P, an ordinary event */

/* Metric @i is byte @i of the PERF_METRICS register. Level 1 is the first four. */
#define METRIC(i) (0x8000 + 0x100 * (i))
#define RETIRING METRIC(0)
#define BAD_SPECULATION METRIC(1)
#define METRICS_PER_LEVEL 4

/* The core PMU that has slots and metrics: cpu, or cpu_core on a hybrid CPU. Else skips. */
const struct pmu *require_topdown(void);
/* 4, or 8 with level 2. */
int nr_metrics(void);

/* An event of that PMU, not yet opened. It has exclude_guest, for the reason in counter_event(). */
struct event core_event(u64 config);

/*
 * Opens a copy of @event, which stays open, and yields its descriptor. A leader is disabled, so
 * nothing counts. A sibling is not, or the driver would leave it out when it checks the group.
 * That a group admits a sibling is a check of its rules; opening a leader is only a step.
 */
#define OPEN_COPY(event, group_fd) open_copy_at(HERE, event, group_fd)
int open_copy_at(struct place place, struct event event, int group_fd);

#endif
