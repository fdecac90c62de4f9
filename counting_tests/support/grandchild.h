/* SPDX-License-Identifier: GPL-2.0-only */
/* A child's one child, which takes its steps through that child. */
#ifndef COUNTING_TESTS_SUPPORT_GRANDCHILD_H
#define COUNTING_TESTS_SUPPORT_GRANDCHILD_H

#include "pmu/child.h"

void grandchild_fork(struct child *child);
void grandchild_run(struct child *child, enum workload workload, unsigned int hits);
u64 grandchild_work_on_cpu(struct child *child);
/* Returns its pid. */
pid_t grandchild_exec(struct child *child);
void grandchild_finish(struct child *child);

#endif
