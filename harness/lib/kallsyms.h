/* SPDX-License-Identifier: GPL-2.0-only */
/* The kernel's symbols. Both calls skip where their addresses are hidden. */
#ifndef HARNESS_LIB_KALLSYMS_H
#define HARNESS_LIB_KALLSYMS_H

#include "pmu/abi.h"

/* The address of the first symbol called @name, or 0. */
u64 kernel_symbol_address(const char *name);
bool kernel_symbol_starts_at(u64 address);

#endif
