// SPDX-License-Identifier: GPL-2.0-only
#include "sampling_tests/fault_sample.h"

const int reg_ip = -1, reg_sp = -1;
