/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The fixture "recorded": the case is pinned to one CPU, where self->recorder records it and its
 * children from the start. So the recorder knows nothing of what the program had mapped before.
 */
#ifndef MAPS_SUPPORT_FIXTURE_H
#define MAPS_SUPPORT_FIXTURE_H

#include "harness/lib/test.h"
#include "maps/support/mapping.h"
#include "maps/support/recorder.h"

#define FILE_PAGES 16
/* How the kernel names self->file: a memfd is in no folder. */
#define FILE_PATH "/memfd:file (deleted)"

FIXTURE(recorded)
{
	struct recorder recorder;
	size_t page; /* its size */
	pid_t pid;
	int cpu;
	int file; /* of FILE_PAGES */
};

FIXTURE_SETUP(recorded)
{
	self->page = getpagesize();
	self->pid = getpid();
	self->file = memory_file("file", FILE_PAGES);
	self->cpu = stay_on_cpu();
	recorder_start(&self->recorder, recorder_event(self->cpu));
}

FIXTURE_TEARDOWN(recorded)
{
	recorder_stop(&self->recorder);
	EXPECT_NO_LEAK();
}

/* The thread as the records so far show it, or NULL. */
#define THREAD(pid, tid) recorded_thread(&self->recorder, pid, tid)
/* The records and /proc agree on these pages of the thread, or on all of the process's. */
#define EXPECT_PAGES(pid, tid, start, pages) \
	EXPECT_AS_IN_PROC(&self->recorder, pid, tid, start, (pages)*self->page)
#define EXPECT_WHOLE_PROCESS(pid) EXPECT_AS_IN_PROC(&self->recorder, pid, pid, 0, ~0ULL)

#endif
