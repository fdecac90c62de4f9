/* SPDX-License-Identifier: GPL-2.0-only */
#include "sampling_tests/support/powerpc/registers.h"
#include "harness/hardware.h"

#define RUN_INSTRUCTIONS PM_RUN_INST_CMPL
#define RUN_CYCLES PM_RUN_CYC
#define require_sampler stay_on_cpu_with_sampler
#define sample_group open_group_and_sample
#define sample_beside stay_on_cpu_and_sample_code
#define field_value sampled_field
