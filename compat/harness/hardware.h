/* SPDX-License-Identifier: GPL-2.0-only */
/* Released names. Nothing in the project uses them. */
#include "harness/lib/hardware.h"

#define CROWD MORE_THAN_ALL_COUNTERS
#define move_to_pmu stay_on_cpu_of
#define require_counter stay_on_cpu_with_counter
#define require_free_counters(...) ({ require_spare_counters(__VA_ARGS__).granted; })
