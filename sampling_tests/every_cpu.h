/* SPDX-License-Identifier: GPL-2.0-only */
/* Records that any task may write, on any CPU. */
#ifndef SAMPLING_TESTS_EVERY_CPU_H
#define SAMPLING_TESTS_EVERY_CPU_H

#include <poll.h>

#include "harness/lib/recording.h"

struct every_cpu {
	int nr;
	struct recording *recordings;
	struct pollfd *polled;
};

/*
 * Records with a copy of @event on each online CPU, for the rest of the case. The records have no
 * trailer, which DEFECT_SIDE_BAND_SIZE would add to those of other tests.
 */
void record_every_cpu(struct every_cpu *cpus, struct event event);

/* The next record of @type from any of them. Only the case's time limit ends the wait. */
struct record await_record(struct every_cpu *cpus, u32 type);

#endif
