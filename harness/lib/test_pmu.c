// SPDX-License-Identifier: GPL-2.0-only
#include "harness/require.h"
#include "harness/lib/test_pmu.h"

void require_test_pmu(void)
{
	REQUIRE_FEATURE(FEATURE_TEST_PMU, test_pmu_exists(),
			"needs the test PMU, in a guest: lab/run --tree LINUX x86_64");
}

struct event require_test_event(const char *pmu_name)
{
	struct event event;

	require_test_pmu();
	ASSERT_OK(test_pmu_event(&event, pmu_name));
	return event;
}

struct event require_test_counter(void)
{
	return require_test_event(TEST_PMU_COUNTERS);
}

struct event require_package_event(int cpu)
{
	struct event event = require_test_event(TEST_PMU_PACKAGE);

	require_access(ACCESS_CPU_WIDE);
	event.attr.exclude_kernel = event.attr.exclude_hv = 0;
	event.pid = -1;
	event.cpu = cpu;
	return event;
}

void require_odd_and_even_cpu(int *odd, int *even)
{
	struct cpus allowed;

	require_test_pmu();
	*odd = *even = -1;
	ASSERT_OK(cpus_allowed(&allowed));
	for_each_cpu(cpu, &allowed)
		*(cpu % 2 ? odd : even) = cpu;
	REQUIRE_FEATURE(FEATURE_TWO_CPUS, *odd >= 0 && *even >= 0,
			"needs a CPU with an odd number, and one with an even number");
}

struct event pinned_and_enabled(struct event event)
{
	event.attr.pinned = 1;
	event.attr.disabled = 0;
	return event;
}

void open_copies(struct event *copies, int nr, struct event event)
{
	for (int i = 0; i < nr; i++) {
		copies[i] = event;
		ASSERT_OPEN(&copies[i], NO_GROUP);
	}
}

void open_as_group(struct event *members, int nr, struct event event)
{
	open_copies(members, 1, event);
	event.attr.disabled = event.attr.pinned = event.attr.exclusive = 0;
	for (int i = 1; i < nr; i++) {
		members[i] = event;
		ASSERT_OPEN(&members[i], members[0].fd);
	}
}

u64 sum_of_counts(const struct event *events, int nr)
{
	u64 sum = 0;

	for (int i = 0; i < nr; i++)
		sum += COUNT(&events[i]);
	return sum;
}

u64 step_until_all_count(const struct event *events, int nr)
{
	u64 steps = 0;

	for (int i = 0; i < nr; i++) {
		for (; !COUNT(&events[i]); steps++)
			STEP(1);
	}
	return steps;
}
