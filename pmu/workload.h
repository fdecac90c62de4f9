/* SPDX-License-Identifier: GPL-2.0-only */
/* Work that makes an event fire an exact number of times, and needs no hardware PMU. */
#ifndef PMU_WORKLOAD_H
#define PMU_WORKLOAD_H

#include <stdint.h>

#include "pmu/event.h"

enum workload {
	WORKLOAD_FAULT, /* a write to a fresh anonymous page */
	WORKLOAD_WATCHPOINT, /* a write to a watched word */
	WORKLOAD_BREAKPOINT, /* a call of a function with an execute breakpoint */
	WORKLOAD_SYSCALL, /* getpgid(), under its entry tracepoint */
	WORKLOAD_UPROBE, /* a call of a probed function */
	NR_WORKLOADS,
};

#define WORKLOAD_TRACEPOINT "syscalls", "sys_enter_getpgid"

/* The event that counts the workload, not yet opened. */
int workload_event(struct event *event, enum workload workload);

/* Makes the event fire @hits times. Hit i, from 0, writes or passes the number i. */
int workload_run(enum workload workload, unsigned int hits);

/* The data address that this thread's hits touch, or the function that they enter; else 0. */
uintptr_t workload_address(enum workload workload);

/*
 * Faults in all that the process has mapped, so that from now on only WORKLOAD_FAULT faults.
 * fork() undoes this in both processes; the calls of child.h redo it.
 */
int workload_settle(void);
/* Settles again if this process, or one that it was forked from, ever did. */
int workload_resettle(void);

#endif
