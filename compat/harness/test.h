/* SPDX-License-Identifier: GPL-2.0-only */
#include "harness/lib/test.h"
#include "harness/sources.h"

__attribute__((weak)) const bool binary_has_first_rules = true;
