/* SPDX-License-Identifier: GPL-2.0-only */
/* Clocks, in nanoseconds. */
#ifndef PMU_CLOCK_H
#define PMU_CLOCK_H

#include <time.h>

#include "pmu/abi.h"

u64 clock_ns(clockid_t clock);
/* The same less the offset of the caller's time namespace, which samples do not apply. */
u64 host_clock_ns(clockid_t clock);

/* Keeps the calling thread on a CPU for at least this much of its own time. */
void spin_ns(u64 nanoseconds);

#endif
