/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A hardware event that samples, with its ring. The kernel may throttle it at any time, since
 * perf_event_max_sample_rate may be low. So a case waits for samples, and does not expect a number of
 * them from some work. The file must RUN_ALONE.
 */
#ifndef HARNESS_LIB_SAMPLER_H
#define HARNESS_LIB_SAMPLER_H

#include "harness/expect_event.h"
#include "harness/lib/hardware.h"

#define IBS_LEAST_PERIOD 0x90

enum mechanism {
	PLAIN, /* a counter's overflow interrupt */
	PEBS,
	IBS_OP,
	IBS_FETCH,
};

/*
 * These return a pinned event of the caller's CPU, which is @core's, or skip. It is not yet opened.
 * If its interrupts make the kernel lower perf_event_max_sample_rate, that is put back after the case.
 */
struct event require_sampling_of(const struct pmu *core, enum counter counter, u64 period,
				 u64 sample_type);
/*
 * One that counts instructions, or IBS's ops or fetches. PEBS has precise_ip=2, if the PMU does. IBS
 * samples the kernel too, and needs a multiple of 16 as @period.
 */
struct event require_sampling_by(const struct pmu *core, enum mechanism mechanism, u64 period,
				 u64 sample_type);
/* The number in the PMU's caps/@name, or 0. */
long pmu_capability(const struct pmu *pmu, const char *name);

struct sampler {
	struct event event;
	struct ring ring;
	/* Of the records that were taken so far: */
	u64 samples, throttles;
	/* Before Skylake, a PEBS record that two events share. Or other tasks have filled a CPU's ring. */
	u64 dropped;
};

void sampler_open(struct sampler *sampler, struct event event, int group_fd);
void sampler_close(struct sampler *sampler);
/* Enables the event around @work. Skips if others hold the counters that it could use. */
void sampler_run(struct sampler *sampler, void (*work)(void));

/* Takes the next sample. Returns false if the ring holds none. */
bool sampler_take(struct sampler *sampler, struct record *record);
/* Takes all that the ring holds. */
void sampler_drain(struct sampler *sampler);
/* Takes the next sample whose address is @wanted, and runs @work whenever the ring is empty. */
struct record sampler_await(struct sampler *sampler, void (*work)(void), bool (*wanted)(u64 ip));

/* Empties the ring of a disabled event. It has written one sample for each period of its count. */
#define EXPECT_SAMPLE_FOR_EACH_PERIOD(sampler) check_sample_for_each_period(HERE, sampler)
void check_sample_for_each_period(struct place place, struct sampler *sampler);

#endif
