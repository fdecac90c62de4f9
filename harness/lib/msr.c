// SPDX-License-Identifier: GPL-2.0-only
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "harness/lib/cpuinfo.h"
#include "harness/lib/msr.h"
#include "harness/lib/placement.h"
#include "harness/require.h"

static int device = -1;

void require_msrs(void)
{
	char path[32];

	REQUIRE_FEATURE(FEATURE_PMU_REGISTERS, on_bare_metal(),
			"needs the PMU's own registers: use bare metal");
	snprintf(path, sizeof(path), "/dev/cpu/%d/msr", stay_on_cpu());
	device = open(path, O_RDONLY | O_CLOEXEC);
	REQUIRE(device >= 0 || (errno != ENOENT && errno != ENXIO),
		"needs %s: CONFIG_X86_MSR, or modprobe msr", path);
	REQUIRE(device >= 0 || (errno != EACCES && errno != EPERM), "needs to read %s: run as root",
		path);
	MUST_HOLD(device >= 0, "%s: %s", path, errno_name(errno));
}

u64 read_msr(u32 address)
{
	u64 value;

	MUST_HOLD(pread64(device, &value, sizeof(value), address) == sizeof(value),
		  "cannot read MSR %#x: %s", address, errno_name(errno));
	return value;
}
