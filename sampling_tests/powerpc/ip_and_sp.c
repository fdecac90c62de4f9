// SPDX-License-Identifier: GPL-2.0-only
#include <asm/perf_regs.h>

#include "sampling_tests/fault_sample.h"

const int reg_ip = PERF_REG_POWERPC_NIP, reg_sp = PERF_REG_POWERPC_R1;
