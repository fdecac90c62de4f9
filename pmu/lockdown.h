/* SPDX-License-Identifier: GPL-2.0-only */
/* The kernel's lockdown, as far as it concerns perf: see kernel_lockdown(7). */
#ifndef PMU_LOCKDOWN_H
#define PMU_LOCKDOWN_H

#include <stdbool.h>

/*
 * Whether the kernel is at the level "confidentiality", where even root gets no
 * PERF_SAMPLE_REGS_INTR, no kprobe and nothing new in tracefs. The level "integrity" leaves perf
 * alone. This needs neither privilege nor securityfs, and creates no event.
 */
bool kernel_is_locked_down(void);

#endif
