// SPDX-License-Identifier: GPL-2.0-only
#include "event_code_tests/support/x86/registers.h"
#include "harness/lib/cpuinfo.h"
#include "harness/require.h"

#define INTEL_FIRST_SELECT 0x186
#define AMD_FIRST_SELECT 0xc0010200 /* each is followed by its counter */

void require_registers(const struct pmu *pmu)
{
	require_msrs();
	/* Lunar Lake's ninth and tenth counters have only the new addresses. */
	REQUIRE(is_amd() ? cpuinfo_matches("flags", "*perfctr_core*") :
			   cpuinfo_matches("flags", "*arch_perfmon*") &&
				   announced_general_counters(pmu) <= 8,
		"the suite does not know this CPU's select registers");
}

u64 select_register(int counter)
{
	return read_msr(is_amd() ? AMD_FIRST_SELECT + 2 * counter : INTEL_FIRST_SELECT + counter);
}

int counter_selecting(const struct pmu *pmu, u64 mask, u64 bits)
{
	for (int i = 0; i < announced_general_counters(pmu); i++) {
		if ((select_register(i) & (mask | SELECT_ENABLE)) == (bits | SELECT_ENABLE))
			return i;
	}
	return -1;
}
