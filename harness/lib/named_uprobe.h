/* SPDX-License-Identifier: GPL-2.0-only */
/* Uprobes that are defined in tracefs, where each is a tracepoint of the system "perf_selftests". */
#ifndef HARNESS_LIB_NAMED_UPROBE_H
#define HARNESS_LIB_NAMED_UPROBE_H

#include "pmu/event.h"

#define NAMED_UPROBE_SYSTEM "perf_selftests"

/* False in a container with a read-only tracefs, under lockdown, and the like. */
bool can_name_uprobes(void);

/*
 * Defines the probe @name where @uprobe, from uprobe_event(), would fire. A second call adds a place
 * to the same probe. These return 0 or -errno.
 */
int named_uprobe_add(const char *name, const struct event *uprobe);
/* -EBUSY: it still has an event. */
int named_uprobe_remove(const char *name);
/* For undo_after_case() and undo_after_binary(), with the name as their data. */
int named_uprobe_undo(void *name);

#endif
