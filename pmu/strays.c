// SPDX-License-Identifier: GPL-2.0-only
#include <pthread.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "pmu/file.h"
#include "pmu/strays.h"

static int descriptor = -1;
static bool watching;
static _Atomic long explained; /* faults from before the watch, announced, or already reported */
static long mapped_pages;

static long faults_taken(void)
{
	struct rusage usage = {};

	getrusage(RUSAGE_SELF, &usage);
	return usage.ru_minflt + usage.ru_majflt;
}

static long pages_mapped_now(void)
{
	char text[128];

	return file_read("/proc/thread-self/statm", text, sizeof(text)) < 0 ?
		       -1 :
		       strtol(text, NULL, 10);
}

static void pause_for_fork(void)
{
	strays_pause();
}

void strays_report_to(int fd)
{
	static bool registered;

	if (!registered)
		registered = !pthread_atfork(pause_for_fork, NULL, NULL);
	descriptor = fd;
}

int strays_descriptor(void)
{
	return descriptor;
}

void strays_watch(void)
{
	if (descriptor < 0)
		return;
	mapped_pages = pages_mapped_now();
	explained = faults_taken();
	watching = true;
}

void strays_report(void)
{
	long unexplained;

	if (!watching)
		return;
	/* In this order: another thread announces a fault before it takes it. */
	unexplained = faults_taken();
	unexplained -= explained;
	if (unexplained <= 0)
		return;
	/* New memory faults at its first use, and cannot be told from strays. */
	if (pages_mapped_now() != mapped_pages) {
		watching = false;
		return;
	}
	explained += unexplained;
	while (unexplained-- && write(descriptor, "", 1) > 0)
		;
}

bool strays_pause(void)
{
	bool was;

	strays_report();
	was = watching;
	watching = false;
	return was;
}

void strays_announce_fault(void)
{
	explained++;
}

void strays_ignore(void)
{
	watching = false;
	descriptor = -1;
}
