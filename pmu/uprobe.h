/* SPDX-License-Identifier: GPL-2.0-only */
/* Uprobes on the caller's own code. */
#ifndef PMU_UPROBE_H
#define PMU_UPROBE_H

#include "pmu/event.h"

/* An event that fires where @function, which lies in the executable, is entered or returns. */
int uprobe_event(struct event *event, const void *function, bool on_return);

#endif
