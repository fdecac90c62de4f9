/* SPDX-License-Identifier: GPL-2.0-only */
#include "counting_tests/support/pmu_pairs.h"
