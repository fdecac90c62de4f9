/* SPDX-License-Identifier: GPL-2.0-only */
/* Released names. Nothing in the project uses them. */
#ifndef COMPAT_SAMPLING_TESTS_RECORDING_H
#define COMPAT_SAMPLING_TESTS_RECORDING_H

#include "harness/lib/placement.h"
#include "harness/lib/recording.h"

#define side_band() (stay_on_cpu(), side_band())
#define on_whole_cpu(...) on_whole_cpu((__VA_ARGS__), stay_on_cpu())
#define passed_on(...) (forbid_context_swap(), inherited_on_cpu((__VA_ARGS__), stay_on_cpu()))

#endif
