/* SPDX-License-Identifier: GPL-2.0-only */
/* For tests that follow several tasks. */
#ifndef COUNTING_TESTS_FAMILY_H
#define COUNTING_TESTS_FAMILY_H

#include "pmu/child.h"

/*
 * At a switch between relatives with equal events, the kernel swaps the events, so that a child may
 * end up with the original. An event that is not inherited keeps the caller out of that.
 */
void keep_events_unswapped(void);

/* Skips unless the kernel knows every task by the pid that the case sees. */
void require_initial_pid_namespace(void);

/* A child's one child, stepped through it. */
void grandchild_fork(struct child *child);
void grandchild_fault(struct child *child, unsigned int faults);
u64 grandchild_work_on_cpu(struct child *child);
/* Returns its pid. */
pid_t grandchild_exec(struct child *child);
void grandchild_finish(struct child *child);

#endif
