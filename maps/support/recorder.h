/* SPDX-License-Identifier: GPL-2.0-only */
/* Records the case and its later children, and checks what the records say against /proc. */
#ifndef MAPS_SUPPORT_RECORDER_H
#define MAPS_SUPPORT_RECORDER_H

#include "harness/lib/recording.h"
#include "maps/thread_table.h"

struct recorder {
	struct recording recording;
	struct thread_table threads; /* from records alone */
};

/*
 * An inherited event that asks for every record of maps and threads, not yet opened. It sees only
 * what happens on @cpu, so the case must stay there. That also keeps the records in order.
 */
struct event recorder_event(int cpu);
/* Opens @event with a ring, and enables it. */
void recorder_start(struct recorder *recorder, struct event event);
void recorder_stop(struct recorder *recorder);

/* Empties the ring into the table. */
void recorder_apply(struct recorder *recorder);
/* Does so, and returns the thread or NULL. The table keeps it alive. */
struct thread *recorded_thread(struct recorder *recorder, pid_t pid, pid_t tid);

/*
 * At each page of the range that /proc shows, the records give the same protection, file and
 * offset.
 */
#define EXPECT_AS_IN_PROC(recorder, pid, tid, start, size) \
	ON_FAILURE(check_as_in_proc(HERE, recorder, pid, tid, (uintptr_t)(start), size), false)

bool check_as_in_proc(struct place place, struct recorder *recorder, pid_t pid, pid_t tid,
		      u64 start, u64 size);

#endif
