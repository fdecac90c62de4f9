/* SPDX-License-Identifier: GPL-2.0-only */
/* The kernel's symbols. All calls skip where their addresses are hidden. */
#ifndef HARNESS_LIB_KALLSYMS_H
#define HARNESS_LIB_KALLSYMS_H

#include "pmu/abi.h"

/* The address of the first symbol called @name, or 0. */
u64 kernel_symbol_address(const char *name);
/* Whether several symbols are called so. */
bool kernel_symbol_is_shared(const char *name);
bool kernel_symbol_starts_at(u64 address);

#endif
