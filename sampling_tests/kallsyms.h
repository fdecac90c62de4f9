/* SPDX-License-Identifier: GPL-2.0-only */
/* The kernel's symbols. Both calls skip where their addresses are hidden. */
#ifndef SAMPLING_TESTS_KALLSYMS_H
#define SAMPLING_TESTS_KALLSYMS_H

#include "pmu/abi.h"

/* The address of the first symbol called @name, or 0. */
u64 kernel_symbol_address(const char *name);
bool kernel_symbol_starts_at(u64 address);

#endif
