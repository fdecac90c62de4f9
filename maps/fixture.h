/* SPDX-License-Identifier: GPL-2.0-only */
/* The fixture "recorded": the case runs while self->recorder records it. */
#ifndef MAPS_FIXTURE_H
#define MAPS_FIXTURE_H

#include "harness/lib/test.h"
#include "maps/recorder.h"

FIXTURE(recorded)
{
	struct recorder recorder;
	size_t page;
	pid_t pid;
	int file; /* of 16 pages */
};

FIXTURE_SETUP(recorded)
{
	self->page = getpagesize();
	self->pid = getpid();
	self->file = memory_file("file", 16);
	recorder_start(&self->recorder, recorder_event());
}

FIXTURE_TEARDOWN(recorded)
{
	recorder_stop(&self->recorder);
	EXPECT_NO_LEAK();
}

#define MAP(...) map_here((struct mapping){ __VA_ARGS__ })
#define MAP_IN(child, ...) map_in_child(child, (struct mapping){ __VA_ARGS__ })
#define THREAD(pid, tid) recorded_thread(&self->recorder, pid, tid)
#define EXPECT_PAGES(pid, tid, start, pages) \
	EXPECT_AS_IN_PROC(&self->recorder, pid, tid, start, (pages)*self->page)
#define EXPECT_WHOLE_PROCESS(pid) EXPECT_AS_IN_PROC(&self->recorder, pid, pid, 0, ~0ULL)

#endif
