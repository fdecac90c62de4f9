/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Reads an x86 PMU's registers through /dev/cpu/N/msr. The kernel does that on the caller's CPU, with the
 * caller's events scheduled in. Nothing here writes a register.
 */
#ifndef HARNESS_LIB_MSR_H
#define HARNESS_LIB_MSR_H

#include "pmu/event.h"

/* Skips unless the registers can be read, and are the hardware's own. Pins the caller. */
void require_msrs(void);
u64 read_msr(u32 address);

#endif
