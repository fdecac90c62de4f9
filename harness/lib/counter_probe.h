/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * How many of a PMU's counters are free, and whether they count. Sysfs tells neither, so each probe
 * opens copies of a pinned event on the caller's CPU, and closes them all again. A copy that does not
 * open fails the case.
 */
#ifndef HARNESS_LIB_COUNTER_PROBE_H
#define HARNESS_LIB_COUNTER_PROBE_H

#include "pmu/event.h"

/* The largest core PMU is arm64's, with 31 counters and two fixed ones. RISC-V has 31 in all. */
#define MORE_THAN_ALL_COUNTERS 40
/* The cure for a lack of free counters. */
#define OTHER_USERS "stop other users of perf, or set kernel.nmi_watchdog=0"

enum counter_state {
	COUNTER_ALIVE,
	COUNTER_DEAD, /* it was on the PMU while a loop ran, and reads 0 */
	COUNTER_HELD, /* it never got there: others hold all that could count it */
};

enum counter_state counter_probe(struct event event);

/*
 * The two differ in a KVM guest. KVM offers it all counters, and backs each with a pinned event of
 * the host's. If the host's NMI watchdog holds a counter, one of those events finds none. The guest
 * is not told, so while its PMU is full, one event runs and does not count. Any may be the one.
 */
struct free_counters {
	int granted; /* so many copies run at once */
	int counting; /* and so many of them count */
};

struct free_counters probe_free_counters(struct event event);
/* Skips unless @nr copies of @event count at once, pinned or not. */
struct free_counters require_spare_counters(struct event event, int nr);

/* @event, not pinned: a sibling, or one that takes turns. */
struct event flexible(struct event event);
/* Whether an open, pinned event is in the error state. */
bool lost_its_counter(const struct event *event);
/* A copy of @event, open and on a counter. Skips if others hold those that it could use. */
struct event started_on_a_counter(struct event event);

#endif
