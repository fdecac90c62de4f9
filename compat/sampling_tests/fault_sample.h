/* SPDX-License-Identifier: GPL-2.0-only */
/* Released names. Nothing in the project uses them. */
#ifndef COMPAT_SAMPLING_TESTS_FAULT_SAMPLE_H
#define COMPAT_SAMPLING_TESTS_FAULT_SAMPLE_H

#include "harness/lib/fault_sample.h"
#include "sampling_tests/recording.h"

#define reg_ip arch_reg_ip
#define reg_sp arch_reg_sp

#endif
