/* SPDX-License-Identifier: GPL-2.0-only */
#include "harness/mock/topdown_cases.h"

#define NR_FOUNDING_CASES (NR_SORTING_CASES + NR_ADDING_CASES)
