// SPDX-License-Identifier: GPL-2.0-only
/*
 * The exclude_ bits freeze an event's own counter in that state, through nine bits of MMCR2. On
 * bare metal the kernel is the hypervisor: exclude_kernel freezes that state, and exclude_hv none.
 *
 * After mmcr2_fcs_fch_test in the kernel's selftests/powerpc/pmu/sampling_tests.
 */
/* ABI: exclude_hv */
#include "harness/lib/test.h"
#include "sampling_tests/support/powerpc/registers.h"

/* The driver's MMCR2_FCS, _FCP, _FCWAIT and _FCH, within one counter's nine bits. */
enum {
	SUPERVISOR = 0x100,
	USER = 0x080,
	WAIT = 0x008,
	HYPERVISOR = 0x004
};

TABLE_FIXTURE(excluding, bool user; bool kernel; bool hv; bool idle; u64 in_guest; u64 on_metal;);
VARIANT(excluding, nothing, .in_guest = 0, .on_metal = 0);
VARIANT(excluding, user, .user = 1, .in_guest = USER, .on_metal = USER);
VARIANT(excluding, kernel, .kernel = 1, .in_guest = SUPERVISOR, .on_metal = HYPERVISOR);
VARIANT(excluding, hypervisor, .hv = 1, .in_guest = HYPERVISOR, .on_metal = 0);
VARIANT(excluding, idle, .idle = 1, .in_guest = WAIT, .on_metal = WAIT);

static void expect_frozen(const FIXTURE_VARIANT(excluding) * variant, int pmc)
{
	int leader_pmc = pmc == 5 ? 6 : 5;
	struct event leader = stay_on_cpu_with_sampler(POWER9_UP, counting_code(leader_pmc));
	struct event event = raw_event(counting_code(pmc));
	struct sample sample;
	u64 expected[ALL_PMCS + 1] = {};

	if (!variant->kernel)
		require_access(ACCESS_KERNEL);
	event.attr.exclude_user = variant->user;
	event.attr.exclude_kernel = variant->kernel;
	event.attr.exclude_hv = variant->hv;
	event.attr.exclude_idle = variant->idle;
	sample = open_group_and_sample(leader, &event, 1);

	/* The leader, like every new event, excludes the kernel and the hypervisor. */
	if (sampled_field(&sample, MSR_HYPERVISOR)) {
		expected[leader_pmc] = HYPERVISOR;
		expected[pmc] = variant->on_metal;
	} else {
		expected[leader_pmc] = SUPERVISOR | HYPERVISOR;
		expected[pmc] = variant->in_guest;
	}
	for (int i = 1; i <= ALL_PMCS; i++)
		EXPECT_FIELD(expected[i], &sample, PER_PMC(MMCR2, "FCx", 0, 9, i));
}

TEST_F(excluding, freezes_each_counter_alone)
{
	for (int pmc = 1; pmc <= ALL_PMCS; pmc++)
		expect_frozen(variant, pmc);
}

TEST_HARNESS_MAIN
