/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef HARNESS_LIB_KPROBE_H
#define HARNESS_LIB_KPROBE_H

#include "pmu/event.h"

/*
 * @event is a kprobe on a function's entry. Unless a copy opens, this ends the case: as an expected
 * failure for DEFECT_RISCV_ENTRY_KPROBE, and otherwise as a failure.
 */
void assert_entry_can_be_probed(struct event event);

#endif
