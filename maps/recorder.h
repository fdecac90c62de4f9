/* SPDX-License-Identifier: GPL-2.0-only */
/* For the tests here: records the case and its later children, and checks the model against /proc. */
#ifndef MAPS_RECORDER_H
#define MAPS_RECORDER_H

#include "harness/expect_event.h"
#include "maps/machine.h"
#include "pmu/child.h"

struct recorder {
	struct event event;
	struct ring ring;
	struct machine machine; /* from records alone */
};

/* The event that recorder_start() takes, for a test to change. It pins the caller to one CPU. */
struct event recorder_event(void);
void recorder_start(struct recorder *recorder, struct event event);
void recorder_stop(struct recorder *recorder);

/* Applies the records so far, and returns the thread or NULL. The machine keeps it alive. */
struct thread *recorded_thread(struct recorder *recorder, pid_t pid, pid_t tid);

/* At each page of the range that /proc shows, the model has the same protection, file and offset. */
#define EXPECT_AS_IN_PROC(recorder, pid, tid, start, size) \
	ON_FAILURE(check_as_in_proc(HERE, recorder, pid, tid, (uintptr_t)(start), size), false)

bool check_as_in_proc(struct place place, struct recorder *recorder, pid_t pid, pid_t tid,
		      u64 start, u64 size);

/* An unnamed file of that many pages. */
int memory_file(const char *name, size_t pages);

/* mmap() in pages, where it must work; a fixed @address replaces what is there. */
struct mapping {
	char *address;
	size_t pages;
	int prot;
	int fd; /* -1: anonymous */
	size_t first_page;
};

char *map_here(struct mapping mapping);
char *map_in_child(struct child *child, struct mapping mapping);

#endif
