/* SPDX-License-Identifier: GPL-2.0-only */
/* Released names. Nothing in the project uses them. */
#ifndef COMPAT_SAMPLING_TESTS_IOCTL_CALLS_H
#define COMPAT_SAMPLING_TESTS_IOCTL_CALLS_H

#include "harness/expect_event.h"
#include "harness/lib/bad_address.h"
#include "harness/lib/sources.h"

static __typeof__(event_refresh) *const refresh __attribute__((unused)) = event_refresh;
static __typeof__(event_set_period) *const set_period __attribute__((unused)) = event_set_period;
static __typeof__(event_set_output) *const set_output __attribute__((unused)) = event_set_output;
static __typeof__(event_pause_output) *const pause_output __attribute__((unused)) =
	event_pause_output;
static __typeof__(event_set_filter) *const set_filter __attribute__((unused)) = event_set_filter;
static __typeof__(event_set_bpf) *const set_bpf __attribute__((unused)) = event_set_bpf;
static __typeof__(event_modify_attributes) *const modify __attribute__((unused)) =
	event_modify_attributes;

static inline void hit_enabled(const struct event *event, enum workload workload, unsigned int hits)
{
	ENABLE(event);
	ASSERT_OK(workload_run(workload, hits));
	DISABLE(event);
}

#endif
