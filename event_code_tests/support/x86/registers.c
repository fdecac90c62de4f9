// SPDX-License-Identifier: GPL-2.0-only
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "event_code_tests/support/x86/registers.h"
#include "harness/lib/cpuinfo.h"
#include "harness/lib/opening.h"
#include "harness/lib/placement.h"
#include "harness/require.h"

#define INTEL_FIRST_SELECT 0x186
#define AMD_FIRST_SELECT 0xc0010200 /* each is followed by its counter */

static int device = -1;

void require_registers(const struct pmu *pmu)
{
	char path[32];

	REQUIRE_FEATURE(FEATURE_PMU_REGISTERS, on_bare_metal(),
			"needs the PMU's own registers: use bare metal");
	/* Lunar Lake's ninth and tenth counters have only the new addresses. */
	REQUIRE(is_amd() ? cpuinfo_matches("flags", "*perfctr_core*") :
			   cpuinfo_matches("flags", "*arch_perfmon*") &&
				   announced_general_counters(pmu) <= 8,
		"the suite does not know this CPU's select registers");
	snprintf(path, sizeof(path), "/dev/cpu/%d/msr", stay_on_cpu());
	device = open(path, O_RDONLY | O_CLOEXEC);
	REQUIRE(device >= 0 || (errno != ENOENT && errno != ENXIO),
		"needs %s: CONFIG_X86_MSR, or modprobe msr", path);
	REQUIRE(device >= 0 || (errno != EACCES && errno != EPERM), "needs to read %s: run as root",
		path);
	MUST_HOLD(device >= 0, "%s: %s", path, errno_name(errno));
}

u64 read_register(u32 address)
{
	u64 value;

	MUST_HOLD(pread64(device, &value, sizeof(value), address) == sizeof(value),
		  "cannot read MSR %#x: %s", address, errno_name(errno));
	return value;
}

u64 select_register(int counter)
{
	return read_register(is_amd() ? AMD_FIRST_SELECT + 2 * counter :
					INTEL_FIRST_SELECT + counter);
}

int counter_selecting(const struct pmu *pmu, u64 mask, u64 bits)
{
	for (int i = 0; i < announced_general_counters(pmu); i++) {
		if ((select_register(i) & (mask | SELECT_ENABLE)) == (bits | SELECT_ENABLE))
			return i;
	}
	return -1;
}

struct event started_on_a_counter(struct event event)
{
	event = started(event);
	REQUIRE(!lost_its_counter(&event), "needs a free counter: " OTHER_USERS);
	return event;
}
