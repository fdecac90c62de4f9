// SPDX-License-Identifier: GPL-2.0-only
/*
 * PEBS, LBR and IBS are on while an event uses them, and off as soon as it stops.
 *
 * One that stays on costs time and power, and may write to memory or interrupt a CPU that expects neither.
 */
#include "harness/lib/test.h"

#include "harness/lib/core_kinds.h"
#include "harness/lib/cpuinfo.h"
#include "harness/lib/msr.h"
#include "harness/lib/sampler.h"
#include "harness/other_users.h"
#include "sampling_tests/support/x86/ibs.h"
#include "sampling_tests/support/x86/pebs.h"

RUN_ALONE;
ALL_CORE_KINDS;

#define NEVER (1ULL << 30)

/* From the SDM's volume 4, and the APM's "MSR Cross-Reference". */
#define MSR_DEBUGCTL 0x1d9
#define DEBUGCTL_LBR (1ULL << 0)
#define MSR_PEBS_ENABLE 0x3f1
#define MSR_ARCH_LBR_CTL 0x14ce
#define ARCH_LBR_ENABLE (1ULL << 0)
#define MSR_AMD_DEBUG_EXTN_CTL 0xc000010f
#define AMD_LBR_ENABLE (1ULL << 6)
#define MSR_IBS_FETCH_CTL 0xc0011030
#define MSR_IBS_OP_CTL 0xc0011033

/* The control is a plain event, which keeps the PMU at work and must not switch it on again. */
static void expect_on_just_while_it_runs(const struct pmu *pmu, struct event event, u32 address,
					 u64 bits)
{
	struct event plain = require_counter_of(pmu, BRANCHES);

	require_msrs();
	require_spare_counters(plain, 2);
	REQUIRE(!may_have_company(), "needs the PMU to itself: " OTHER_USERS);
	plain = started_on_a_counter(plain);
	EXPECT_EQ(0, read_msr(address) & bits);
	event = started_on_a_counter(event);
	EXPECT_NE(0, read_msr(address) & bits);
	DISABLE(&event);
	EXPECT_EQ(0, read_msr(address) & bits);
	ENABLE(&event);
	EXPECT_NE(0, read_msr(address) & bits);
	event_close(&event);
	DISABLE(&plain);
	ENABLE(&plain);
	EXPECT_EQ(0, read_msr(address) & bits);
	event_close(&plain);
}

static void require_pebs_enable(void)
{
	REQUIRE(cpuinfo_matches("flags", "* pebs *"),
		"the suite knows only the registers of PEBS that uses the debug store");
}

TEST_F(core, pebs)
{
	struct event event = require_sampling_by(self->pmu, PEBS, NEVER, PERF_SAMPLE_IP);

	require_pebs_enable();
	expect_on_just_while_it_runs(self->pmu, event, MSR_PEBS_ENABLE, ~0ULL);
}

/* SDM, "Load Latency Performance Monitoring Facility": up to Skylake it has a second bit for each counter. */
TEST_F(core, load_latency)
{
	struct event event = require_pebs_alias(self->pmu, "mem-loads", NEVER, PERF_SAMPLE_IP);
	bool has_second_bit = pmu_find_format(self->pmu, "any");

	require_pebs_enable();
	expect_on_just_while_it_runs(self->pmu, event, MSR_PEBS_ENABLE,
				     has_second_bit ? ~0ULL << 32 : ~0ULL);
}

TEST_F(core, branch_records)
{
	struct event event = require_sampling_by(self->pmu, PLAIN, NEVER, PERF_SAMPLE_BRANCH_STACK);

	REQUIRE_FEATURE(FEATURE_BRANCH_RECORDS,
			pmu_capability(self->pmu, "branches") &&
				!pmu_find_alias(self->pmu, "branch-brs"),
			"needs a PMU with LBR, and %s has none", self->pmu->name);
	event.attr.branch_sample_type = PERF_SAMPLE_BRANCH_USER | PERF_SAMPLE_BRANCH_ANY;
	if (cpuinfo_matches("flags", "*amd_lbr_v2*"))
		expect_on_just_while_it_runs(self->pmu, event, MSR_AMD_DEBUG_EXTN_CTL,
					     AMD_LBR_ENABLE);
	else if (cpuinfo_matches("flags", "*arch_lbr*"))
		expect_on_just_while_it_runs(self->pmu, event, MSR_ARCH_LBR_CTL, ARCH_LBR_ENABLE);
	else
		expect_on_just_while_it_runs(self->pmu, event, MSR_DEBUGCTL, DEBUGCTL_LBR);
}

TEST_F(core, ibs_ops)
{
	expect_on_just_while_it_runs(self->pmu, require_sampling_by(self->pmu, IBS_OP, NEVER, 0),
				     MSR_IBS_OP_CTL, IBS_OP_ENABLE);
}

TEST_F(core, ibs_fetches)
{
	expect_on_just_while_it_runs(self->pmu, require_sampling_by(self->pmu, IBS_FETCH, NEVER, 0),
				     MSR_IBS_FETCH_CTL, IBS_FETCH_ENABLE);
}

TEST_HARNESS_MAIN
