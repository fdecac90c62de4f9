// SPDX-License-Identifier: GPL-2.0-only
#include <cpuid.h>

#include "harness/lib/cpuinfo.h"
#include "harness/require.h"
#include "sampling_tests/support/x86/marked_loop.h"
#include "sampling_tests/support/x86/pebs.h"

#define ANY_PERIOD 100003
/* Adaptive PEBS came with this version of architectural performance monitoring. */
#define ADAPTIVE_VERSION 5

static unsigned int perfmon_version(void)
{
	unsigned int eax = 0, unused;

	__get_cpuid(0xa, &eax, &unused, &unused, &unused);
	return eax & 0xff;
}

/* Only IA32_PERF_CAPABILITIES.PEBS_BASELINE says so, and the driver then offers XMM registers. */
bool has_adaptive_pebs(const struct pmu *core)
{
	struct event event = require_sampling_by(core, PEBS, ANY_PERIOD, PERF_SAMPLE_REGS_INTR);

	event.attr.sample_regs_intr = MARKED_XMM_REGS;
	return perfmon_version() >= ADAPTIVE_VERSION && kernel_knows(event, NO_GROUP);
}

void require_adaptive_pebs(const struct pmu *core)
{
	REQUIRE_FEATURE(FEATURE_ADAPTIVE_PEBS, has_adaptive_pebs(core),
			"needs adaptive PEBS, and the %s PMU offers none", core->name);
}

void require_full_pebs_records(const struct pmu *core)
{
	REQUIRE(has_adaptive_pebs(core) ||
			(perfmon_version() < ADAPTIVE_VERSION && on_bare_metal()),
		"needs PEBS records with more than the basic group: use bare metal");
}

struct event require_marked_pebs(const struct pmu *core, u64 period)
{
	struct event event =
		require_sampling_by(core, PEBS, period, PERF_SAMPLE_IP | PERF_SAMPLE_REGS_INTR);

	require_full_pebs_records(core);
	event.attr.sample_regs_intr = MARKED_REGS;
	return event;
}

struct event require_pebs_alias(const struct pmu *core, const char *name, u64 period,
				u64 sample_type)
{
	struct event event = require_sampling_by(core, PEBS, period, sample_type);
	const struct pmu_alias *alias = pmu_find_alias(core, name);

	require_full_pebs_records(core);
	REQUIRE(alias, "needs the event %s, and the %s PMU lists none", name, core->name);
	event.attr.config = 0;
	ASSERT_OK(pmu_set_alias(core, &event, alias));
	return event;
}

int open_auxiliary_leader(const struct pmu *core)
{
	static struct event leader;

	if (!pmu_find_alias(core, "mem-loads-aux"))
		return NO_GROUP;
	if (!leader.attr.pinned) {
		require_spare_counters(require_counter_of(core, INSTRUCTIONS), 2);
		ASSERT_OK(pmu_alias_event(core, "mem-loads-aux", &leader));
		leader.attr.pinned = 1;
		leader.attr.disabled = 0;
		ASSERT_OPEN(&leader, NO_GROUP);
		require_pebs_counter(&leader);
	}
	return leader.fd;
}

struct event collected(struct event event, enum collection collection)
{
	if (collection == RELOADED_BY_DRIVER)
		event.attr.wakeup_events = 1;
	if (collection == RELOADED_BY_CPU)
		event.attr.sample_type |= PERF_SAMPLE_READ;
	return event;
}

void require_pebs_counter(const struct event *event)
{
	REQUIRE(!lost_its_counter(event), "needs one more free counter with PEBS: " OTHER_USERS);
}

int run_marked_turn(void *unused)
{
	marked_loop_run(TURN_PERIODS * TURN_PERIOD / MARKED_ROUND);
	return 0;
}

/* The PEBS shadow makes each period a little longer, and a turn starts within a period. */
void expect_turns(int turns, const struct sampler *sampler, u64 samples)
{
	if (!sampler->throttles && !sampler->dropped)
		EXPECT_BETWEEN(turns * (TURN_PERIODS - 2), turns * (TURN_PERIODS + 1), samples);
	EXPECT_THAT(samples, "%d turns gave no sample", turns);
}
