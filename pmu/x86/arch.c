// SPDX-License-Identifier: GPL-2.0-only
#include "pmu/arch.h"

const bool arch_faults_on_old_pages = false;
const unsigned int arch_breakpoint_length = sizeof(long);

int arch_breakpoint_slots(u32 bp_type)
{
	return 4; /* DR0 to DR3, shared by both types */
}
