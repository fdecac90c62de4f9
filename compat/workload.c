// SPDX-License-Identifier: GPL-2.0-only
/* Released names. Nothing in the project uses them. */
#include "pmu/workload.h"

int workload_settle(void)
{
	return prefault_process();
}

int workload_resettle(void)
{
	return prefault_again();
}
