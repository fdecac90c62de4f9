/* SPDX-License-Identifier: GPL-2.0-only */
/* Having the kernel sample a route's leaf. */
#ifndef UNWIND_TRIGGER_H
#define UNWIND_TRIGGER_H

#include "unwind/route.h"

#define DUMP_SIZE 32768 /* a signal frame with all vector registers takes a third of it */

enum trigger {
	TRIGGER_FAULT,
	TRIGGER_WATCHPOINT,
	TRIGGER_BREAKPOINT,
	TRIGGER_UPROBE,
	TRIGGER_CLOCK
};

/* Sets route->event, which the caller may still change, or skips. */
void trigger_choose(struct route *route, enum trigger trigger);
void trigger_open(struct route *route);
/* Sets route->sample to the first that the trigger caused. */
void trigger_collect(struct route *route);

/* Opens, runs the route, collects, and reads the maps. */
void trigger_run(struct route *route);
/* All of that for a page fault, which is exact on every machine; then unwinds. */
struct chain unwind_at_fault(struct route *route);

#endif
