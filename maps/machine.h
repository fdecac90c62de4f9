/* SPDX-License-Identifier: GPL-2.0-only */
/* A machine of threads. Those of one process share its maps. Not safe for concurrent use. */
#ifndef MAPS_MACHINE_H
#define MAPS_MACHINE_H

#include "maps/maps.h"
#include "pmu/record.h"

struct thread {
	pid_t pid, tid;
	struct maps *maps; /* the thread holds a reference */
	char comm[16];
	unsigned int refs;
	struct thread *next, *previous; /* a ring of the process's threads, while in the machine */
};

/* Starts zeroed. */
struct machine {
	size_t nr_threads;
	void *by_tid;
	void *by_pid; /* one thread of each process */
};

/* Removes every thread. */
void machine_clear(struct machine *machine);

/* These hand the caller a reference, or return NULL. */
struct thread *machine_find_thread(struct machine *machine, pid_t pid, pid_t tid);
/* The first thread of a process brings its leader with it. */
struct thread *machine_findnew_thread(struct machine *machine, pid_t pid, pid_t tid);

/* The thread lives on, with its maps, while anybody holds it. */
void machine_remove_thread(struct machine *machine, struct thread *thread);
void machine_remove_process(struct machine *machine, pid_t pid);

struct thread *thread_get(struct thread *thread);
void thread_put(struct thread *thread);

/* These return 0 or -errno. */

/* Replaces what is known of a process with what /proc says. */
int machine_read_process(struct machine *machine, pid_t pid);
/* Follows an MMAP, MMAP2, COMM, FORK or EXIT record, and ignores any other. They must be in order. */
int machine_apply(struct machine *machine, const struct record *record);

#endif
