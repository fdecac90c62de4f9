/* SPDX-License-Identifier: GPL-2.0-only */
/* The ioctls that take an argument, which return -errno, and what their tests share. */
#ifndef HARNESS_LIB_IOCTL_CALLS_H
#define HARNESS_LIB_IOCTL_CALLS_H

#include "pmu/workload.h"

int refresh(const struct event *event, int overflows);
int set_period(const struct event *event, u64 period);
/* A descriptor of -1 ends the redirection. */
int set_output(const struct event *event, int fd);
int pause_output(const struct event *event, u32 paused);
int set_filter(const struct event *event, const char *filter);
int set_bpf(const struct event *event, int program);
/* Gives the open event the attr that @event now holds. */
int modify(const struct event *event);

/* An address at which nothing can be read or written. */
uintptr_t bad_address(void);

/* Enables the event for just these hits. */
void hit_enabled(const struct event *event, enum workload workload, unsigned int hits);

#endif
