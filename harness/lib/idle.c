// SPDX-License-Identifier: GPL-2.0-only
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "harness/lib/idle.h"
#include "harness/lib/sources.h"
#include "harness/own_machine.h"
#include "harness/require.h"
#include "pmu/clock.h"

#define PATIENCE_NS 1000000000ULL
#define NAP_US 5000
/* So many that another clock with the same period cannot miss them all. */
#define IDLE_SAMPLES 5
/* Of the patience: far more periods than IDLE_SAMPLES. */
#define AMPLE_IDLE_SECONDS 0.25

struct event idle_sampler(int cpu)
{
	struct event event = sampling(software_event(PERF_COUNT_SW_CPU_CLOCK), PERF_SAMPLE_TID);

	REQUIRE(is_own_machine(),
		"needs a CPU that idles: run it in the lab, or with --own-machine");
	event = on_whole_cpu(event, cpu);
	/* In another namespace, the tasks outside of it have pid 0 too. */
	require_initial_pid_namespace();
	event.attr.sample_period = IDLE_PERIOD_NS;
	event.attr.exclude_kernel = 0;
	return event;
}

/* By the scheduler's own account: the fourth number of the CPU's line in /proc/stat. */
static double idle_seconds(int cpu)
{
	FILE *stat = fopen("/proc/stat", "re");
	char line[256], name[16], *at = NULL;
	int length = snprintf(name, sizeof(name), "cpu%d ", cpu);
	u64 ticks = 0;

	MUST_HOLD(stat, "/proc/stat: %s", errno_name(errno));
	while (!at && fgets(line, sizeof(line), stat))
		at = strncmp(line, name, length) ? NULL : line + length;
	fclose(stat);
	for (int field = 0; at && field < 4; field++)
		ticks = strtoull(at, &at, 10);
	return (double)ticks / (double)sysconf(_SC_CLK_TCK);
}

void sleep_until_idle_is_sampled(int cpu)
{
	u64 end = clock_ns(CLOCK_MONOTONIC) + PATIENCE_NS;
	struct recording control;
	struct record record;
	int samples = 0;
	double idled;

	record_into(&control, idle_sampler(cpu), IDLE_RING_BYTES);
	idled = idle_seconds(cpu);
	while (samples < IDLE_SAMPLES && clock_ns(CLOCK_MONOTONIC) < end) {
		usleep(NAP_US);
		MUST_HOLD(COUNT(&control.event), "the clock does not run");
		while (take_from(&control, PERF_RECORD_SAMPLE, IDLE_PID, &record))
			samples++;
	}
	idled = idle_seconds(cpu) - idled;
	ring_unmap(&control.ring);
	event_close(&control.event);
	MUST_HOLD(samples >= IDLE_SAMPLES || idled < AMPLE_IDLE_SECONDS,
		  "CPU %d idled for %.2f s, but a clock without exclude_idle sampled that %d times",
		  cpu, idled, samples);
	REQUIRE(samples >= IDLE_SAMPLES, "needs a CPU that idles: stop the machine's other work");
}
