/* SPDX-License-Identifier: GPL-2.0-only */
/* Hardware breakpoint slots, counted by taking them. */
#ifndef COUNTING_TESTS_BREAKPOINT_SLOTS_H
#define COUNTING_TESTS_BREAKPOINT_SLOTS_H

#include "pmu/event.h"

#define SLOTS_MAX 64

/* A disabled watchpoint on a word that nothing touches. */
struct event idle_watchpoint(pid_t pid, int cpu);

/* How many copies of @event open before ENOSPC. They are closed again. */
int free_slots(struct event event);

#endif
