/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What a case needs to count cycles or instructions on any core PMU. Events come from the aliases
 * in sysfs, which name the right PMU on a hybrid CPU; where a driver has none, they are the generic
 * ones. They are pinned, so that none is multiplexed.
 */
#ifndef HARNESS_LIB_HARDWARE_H
#define HARNESS_LIB_HARDWARE_H

#include "harness/lib/counter_probe.h"
#include "pmu/loop.h"
#include "pmu/pmu.h"
#include "pmu/ring.h"

enum counter {
	CYCLES,
	INSTRUCTIONS,
	NR_COUNTERS
};

/* "cycles" or "instructions". */
const char *counter_name(enum counter counter);
/*
 * The event, not yet opened; it reads with both times. It counts the host's user mode, or all modes
 * on a PMU that cannot tell them apart. -ENOENT if the PMU lists events, and not this one.
 */
int counter_event(const struct pmu *pmu, enum counter counter, struct event *event);
/* The least that loop_run(@rounds) adds to the counter, on any CPU. */
u64 counter_floor(enum counter counter, u64 rounds);

/* Skips where sysfs lists no core PMU. Returns all PMUs. */
const struct pmus *require_core_pmus(void);
/* Pins the caller to a CPU of @pmu. False if @allowed holds none. */
bool stay_on_cpu_of(const struct pmu *pmu, const struct cpus *allowed);

/* The event, if a probe finds it counting on the caller's CPU, which must be @pmu's. Else skips. */
struct event require_counter_of(const struct pmu *pmu, enum counter counter);
/* Pins the caller to a CPU of the first core PMU that it may use, and requires that PMU's event. */
struct event stay_on_cpu_with_counter(enum counter counter);

/* Skips if the event's PMU has no interrupt, and so cannot sample. */
void require_overflow_interrupt(struct event event);
/* Skips unless the user vouches that this machine counts instructions exactly. */
void require_exact_instructions(void);

/* What an open, disabled event gains from being enabled around loop_run(@rounds). */
u64 count_loop(const struct event *event, unsigned long rounds);
/* Repeats @work, or the loop if that is NULL, until the ring holds a sample, and takes it. */
struct sample await_sample(struct ring *ring, void (*work)(void));

#endif
