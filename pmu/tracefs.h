/* SPDX-License-Identifier: GPL-2.0-only */
/* Tracepoints, through tracefs. */
#ifndef PMU_TRACEFS_H
#define PMU_TRACEFS_H

#include "pmu/event.h"

/*
 * Returns a descriptor of tracefs's root, for the caller to close. Where tracefs is not mounted,
 * this makes a mount that is attached nowhere and ends with the descriptor; that needs
 * CAP_SYS_ADMIN, and a kernel that is not locked down. -ENODEV: the kernel has no tracefs.
 */
int tracefs_open(void);

/* -ENOENT: there is no such tracepoint. */
int tracepoint_event(struct event *event, const char *system, const char *name);

/*
 * Calls @found, in order of name, for each tracepoint that the globs match in any letter case.
 * Stops at an error of @found's, and returns it or the number of matches.
 */
int tracepoints_match(const char *system, const char *name,
		      int (*found)(const char *system, const char *name, void *data), void *data);

/* Where a field lies in the tracepoint's PERF_SAMPLE_RAW data. Returns its size. */
int tracepoint_field(const char *system, const char *name, const char *field, size_t *offset);

#endif
