// SPDX-License-Identifier: GPL-2.0-only
/* No port: with no register to sample, unwind_missing() says so and the rest is never called. */
#include <stdlib.h>

#include "unwind/arch.h"

const u64 arch_unwind_regs = 0;
const unsigned int arch_ip_reg = 0, arch_sp_reg = 0;

int arch_perf_reg(int unwind_reg)
{
	return -1;
}

u64 arch_signature_mask(void)
{
	return 0;
}

void arch_capture_regs(u64 values[64])
{
	abort();
}
