/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What a case needs to count cycles or instructions on any core PMU. Events come from the aliases
 * in sysfs, which name the right PMU on a hybrid CPU, and are pinned, so that none is multiplexed.
 */
#ifndef HARNESS_LIB_HARDWARE_H
#define HARNESS_LIB_HARDWARE_H

#include "pmu/loop.h"
#include "pmu/pmu.h"
#include "pmu/ring.h"

enum counter {
	CYCLES,
	INSTRUCTIONS,
	NR_COUNTERS
};

/* More events than any core PMU has counters. */
#define CROWD 40
/* The cure for a lack of free counters. */
#define OTHER_USERS "stop other users of perf, or set kernel.nmi_watchdog=0"

/* "cycles" or "instructions". */
const char *counter_name(enum counter counter);
/* The event, not yet opened; it reads with both times. -ENOENT if the PMU lists none. */
int counter_event(const struct pmu *pmu, enum counter counter, struct event *event);
/* The least that loop_run(@rounds) adds to the counter, on any CPU. */
u64 counter_floor(enum counter counter, u64 rounds);

enum counter_state {
	COUNTER_ALIVE,
	COUNTER_DEAD, /* it was on the PMU while a loop ran, and reads 0 */
	COUNTER_HELD, /* it never got there: others hold all that could count it */
};

/* Tries the event out on the caller's CPU. An event that does not open fails the case. */
enum counter_state counter_probe(struct event event);

/* Skips where sysfs lists no core PMU. Returns all PMUs. */
const struct pmus *require_core_pmus(void);
/* Moves the caller to a CPU of @pmu and keeps it there. False if @allowed holds none. */
bool move_to_pmu(const struct pmu *pmu, const struct cpus *allowed);

/* The event, if it counts on the caller's CPU, which must be one of @pmu's. Else skips. */
struct event require_counter_of(const struct pmu *pmu, enum counter counter);
/* The same for the first core PMU that the caller may run on. It stays on one CPU from then on. */
struct event require_counter(enum counter counter);

/* Skips unless @nr copies of @event run at once, pinned or not. Returns how many pinned do. */
int require_free_counters(struct event event, int nr);
/* Skips unless the user vouches that this machine counts instructions exactly. */
void require_exact_instructions(void);

/* @event, not pinned: a sibling, or one that takes turns. */
struct event flexible(struct event event);
/* Whether an open, pinned event is in the error state. */
bool lost_its_counter(const struct event *event);
/* What an open, disabled event gains from being enabled around loop_run(@rounds). */
u64 count_loop(const struct event *event, unsigned long rounds);
/* Repeats @work, or the loop if that is NULL, until the ring holds a sample, and takes it. */
struct sample await_sample(struct ring *ring, void (*work)(void));

#endif
