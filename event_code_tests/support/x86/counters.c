// SPDX-License-Identifier: GPL-2.0-only
#include <cpuid.h>

#include "event_code_tests/support/x86/counters.h"
#include "harness/lib/cpuinfo.h"
#include "harness/require.h"

#define INTEL_PERFMON 0xa
#define INTEL_CORE_TYPE 0x1a
#define INTEL_PERFMON_EXTENDED 0x23
#define BIG_CORE 0x40
#define AMD_FEATURES 0x80000001
#define AMD_PERFMON 0x80000022

struct leaf {
	unsigned int eax, ebx, ecx, edx;
};

/* Zeros for a leaf that the CPU lacks. */
static struct leaf leaf(unsigned int number, unsigned int subleaf)
{
	struct leaf got = {};

	__get_cpuid_count(number, subleaf, &got.eax, &got.ebx, &got.ecx, &got.edx);
	return got;
}

bool is_intel(void)
{
	return leaf(0, 0).ebx == signature_INTEL_ebx;
}

bool is_amd(void)
{
	return leaf(0, 0).ebx == signature_AMD_ebx || cpuinfo_matches("vendor_id", "Hygon*");
}

void require_intel(void)
{
	REQUIRE_FEATURE(FEATURE_INTEL_PMU, is_intel(), "needs an Intel CPU");
}

void require_amd_pairs(void)
{
	REQUIRE_FEATURE(FEATURE_AMD_PMU, is_amd(), "needs an AMD CPU");
	REQUIRE(cpuinfo_matches("cpu family", "2[3-9]*") &&
			cpuinfo_matches("flags", "* perfctr_core*"),
		"needs the counter pairs of Zen");
}

/* APM volume 3, "CPUID": PerfMonV2 gives the number, PerfCtrExtCore means six, and else it is four. */
static int amd_counters(void)
{
	if (leaf(AMD_PERFMON, 0).eax & 1)
		return leaf(AMD_PERFMON, 0).ebx & 0xf;
	return leaf(AMD_FEATURES, 0).ecx & 1 << 23 ? 6 : 4;
}

/*
 * SDM, "Architectural Performance Monitoring". On a hybrid CPU, leaf 0xa has only the counters that
 * all cores have. Leaf 0x23 has each core's own; the big cores from before that leaf have eight.
 */
static int intel_counters(const struct pmu *pmu)
{
	bool hybrid_driver = strcmp(pmu->name, "cpu");

	if (hybrid_driver && leaf(INTEL_PERFMON_EXTENDED, 0).eax & 1 << 1)
		return __builtin_popcount(leaf(INTEL_PERFMON_EXTENDED, 1).eax);
	if (hybrid_driver && leaf(INTEL_CORE_TYPE, 0).eax >> 24 == BIG_CORE)
		return 8;
	return leaf(INTEL_PERFMON, 0).eax >> 8 & 0xff;
}

int announced_general_counters(const struct pmu *pmu)
{
	int nr = is_amd() ? amd_counters() : intel_counters(pmu);

	REQUIRE(nr, "needs a CPU whose CPUID describes its counters");
	return nr;
}

bool announces_fixed_counters(void)
{
	struct leaf perfmon = leaf(INTEL_PERFMON, 0);

	return is_intel() && (perfmon.eax & 0xff) >= 2 && (perfmon.edx & 0x1f) >= 3;
}

struct event with_code(struct event event, u64 config)
{
	event.attr.config = config;
	return event;
}
