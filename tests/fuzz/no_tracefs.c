// SPDX-License-Identifier: GPL-2.0-only
/* A tracefs with one tracepoint, so that fuzzing neither depends on the machine nor waits for it. */
#include <errno.h>
#include <fnmatch.h>

#include "pmu/tracefs.h"

int tracepoint_event(struct event *event, const char *system, const char *name)
{
	*event = typed_event(PERF_TYPE_TRACEPOINT, 1);
	return strcmp(system, "a") || strcmp(name, "x") ? -ENOENT : 0;
}

int tracepoints_match(const char *system, const char *name,
		      int (*found)(const char *system, const char *name, void *data), void *data)
{
	if (fnmatch(system, "a", FNM_CASEFOLD) || fnmatch(name, "x", FNM_CASEFOLD))
		return 0;
	return found("a", "x", data) ?: 1;
}
