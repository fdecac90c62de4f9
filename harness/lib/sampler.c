// SPDX-License-Identifier: GPL-2.0-only
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "harness/lib/sampler.h"
#include "harness/lib/slow_interrupts.h"
#include "harness/require.h"
#include "pmu/prefault.h"

#define RING_BYTES (256 << 10)
#define CPU_RING_BYTES (2 << 20) /* other tasks write to it too */
/* Work takes several periods. But a load latency event sees only the few loads that the CPU tags. */
#define FRUITLESS_RUNS_MAX 1000

struct event require_sampling_of(const struct pmu *core, enum counter counter, u64 period,
				 u64 sample_type)
{
	struct event event = require_counter_of(core, counter);

	require_many_overflows(event);
	undo_slow_interrupts_after_case(event);
	if (sample_type & (PERF_SAMPLE_REGS_INTR | PERF_SAMPLE_PHYS_ADDR))
		require_no_lockdown();
	if (sample_type & PERF_SAMPLE_PHYS_ADDR)
		require_access(ACCESS_KERNEL);
	event.attr.sample_period = period;
	event.attr.sample_type = sample_type;
	return event;
}

long pmu_capability(const struct pmu *pmu, const char *name)
{
	char path[64], text[24];

	snprintf(path, sizeof(path), "caps/%s", name);
	return pmu_read_file(pmu, path, text, sizeof(text)) < 0 ? 0 : strtol(text, NULL, 0);
}

static struct event require_ibs(const char *name, const struct event *plain)
{
	const struct pmu *pmu = machine_pmu(name);
	struct event event;

	REQUIRE_FEATURE(FEATURE_IBS, pmu, "needs AMD's IBS, and sysfs lists no %s", name);
	assert_pmu_readable(pmu);
	require_access(ACCESS_KERNEL);
	event = pmu_event(pmu);
	event.attr.exclude_kernel = event.attr.exclude_hv = 0;
	event.attr.pinned = 1;
	event.attr.sample_period = plain->attr.sample_period;
	REQUIRE_SINCE(6, 2, kernel_knows(event, NO_GROUP), "IBS events of a task");
	event.attr.sample_type = plain->attr.sample_type;
	if (pmu_find_format(pmu, "cnt_ctl"))
		ASSERT_OK(pmu_set_term(pmu, &event, "cnt_ctl", 1));
	return event;
}

struct event require_sampling_by(const struct pmu *core, enum mechanism mechanism, u64 period,
				 u64 sample_type)
{
	struct event event = require_sampling_of(core, INSTRUCTIONS, period, sample_type);
	long max_precise = pmu_capability(core, "max_precise");

	if (mechanism == IBS_OP || mechanism == IBS_FETCH)
		return require_ibs(mechanism == IBS_OP ? "ibs_op" : "ibs_fetch", &event);
	if (mechanism == PEBS) {
		REQUIRE_FEATURE(FEATURE_PEBS, max_precise && !machine_pmu("ibs_op"),
				"needs Intel's PEBS, and the %s PMU offers none", core->name);
		event.attr.precise_ip = max_precise < 2 ? max_precise : 2;
	}
	return event;
}

void sampler_open(struct sampler *sampler, struct event event, int group_fd)
{
	size_t bytes = event.pid == -1 ? CPU_RING_BYTES : RING_BYTES;

	require_locked_memory(bytes + getpagesize());
	*sampler = (struct sampler){ .event = group_fd == NO_GROUP ? event : flexible(event) };
	ASSERT_OPEN(&sampler->event, group_fd);
	ASSERT_OK(ring_map_prefaulted(&sampler->ring, &sampler->event, bytes / getpagesize(),
				      RING_CONSUME));
}

void sampler_close(struct sampler *sampler)
{
	ring_unmap(&sampler->ring);
	event_close(&sampler->event);
}

void sampler_run(struct sampler *sampler, void (*work)(void))
{
	ENABLE(&sampler->event);
	work();
	DISABLE(&sampler->event);
	REQUIRE(!lost_its_counter(&sampler->event), "needs a free counter: " OTHER_USERS);
}

bool sampler_take(struct sampler *sampler, struct record *record)
{
	while (MUST(ring_next_at(HERE, &sampler->ring, record))) {
		switch (record->header.type) {
		case PERF_RECORD_SAMPLE:
			sampler->samples++;
			return true;
		case PERF_RECORD_THROTTLE:
			sampler->throttles++;
			break;
		case PERF_RECORD_UNTHROTTLE:
			break;
		case PERF_RECORD_LOST:
			MUST_HOLD(sampler->event.pid == -1, "the ring has overflowed");
			sampler->dropped += record->lost.lost;
			break;
		case PERF_RECORD_LOST_SAMPLES:
			sampler->dropped += record->lost.lost;
			break;
		default:
			FAIL("record: expected SAMPLE, got %s",
			     record_type_name(record->header.type));
		}
	}
	return false;
}

void sampler_drain(struct sampler *sampler)
{
	struct record record;

	while (sampler_take(sampler, &record))
		;
}

struct record sampler_await(struct sampler *sampler, void (*work)(void), bool (*wanted)(u64 ip))
{
	for (int runs = 0; runs < FRUITLESS_RUNS_MAX; runs++) {
		struct record record;

		while (sampler_take(sampler, &record)) {
			if (wanted(record.sample.ip))
				return record;
		}
		sampler_run(sampler, work);
	}
	log_event("event", &sampler->event);
	FAIL("%d runs gave no sample in the code that ran; the event has %llu samples in all",
	     FRUITLESS_RUNS_MAX, sampler->samples);
}

/*
 * An overflow is lost if the event stops before its interrupt comes: at the end, seldom at a context
 * switch, and when its group is throttled. IBS takes a rest that is too short to count for an overflow.
 */
void check_sample_for_each_period(struct place place, struct sampler *sampler)
{
	u64 period = sampler->event.attr.sample_period, count = COUNT(&sampler->event);
	u64 early = machine_pmu("ibs_op") ? IBS_LEAST_PERIOD : 0, may_miss;

	require_feature(FEATURE_EACH_OVERFLOW);
	sampler_drain(sampler);
	may_miss = (counts_exactly() ? 1 : 2) + sampler->throttles;
	if (!check_between(
		    place,
		    count / period > may_miss ? count / period - may_miss : !sampler->throttles,
		    (count + early) / period, sampler->samples + sampler->dropped, "samples"))
		log_event("event", &sampler->event);
}
