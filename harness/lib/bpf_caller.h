/* SPDX-License-Identifier: GPL-2.0-only */
/* Has a BPF program call a helper on an event, in the caller's task and on its CPU. */
#ifndef HARNESS_LIB_BPF_CALLER_H
#define HARNESS_LIB_BPF_CALLER_H

#include "pmu/event.h"

struct bpf_outcome {
	s64 result; /* the helper's: 0 or -errno */
	u64 count, time_enabled, time_running;
};

/* Puts the open event into a new BPF_MAP_TYPE_PERF_EVENT_ARRAY. Returns the map or -errno. */
int bpf_event_map(int event_fd);

/* bpf_perf_event_read(): the count or -errno. */
s64 bpf_reads(const struct event *event);
/* Gives the open @event a program that calls bpf_perf_prog_read_value(). Returns a map for bpf_outcome(). */
int bpf_read_at_overflow(const struct event *event);
/* Of the program's last run. */
struct bpf_outcome bpf_outcome(int map);
/* bpf_perf_event_output() of the first @size of these bytes. Returns its result. */
#define BPF_PAYLOAD "abcdefghijklmnopqrstuvwxyz"
int bpf_writes(const struct event *event, int size);

#endif
