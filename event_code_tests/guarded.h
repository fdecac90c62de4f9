/* SPDX-License-Identifier: GPL-2.0-only */
/* What an event can ask for that not every user may have. */
#ifndef EVENT_CODE_TESTS_GUARDED_H
#define EVENT_CODE_TESTS_GUARDED_H

#include "pmu/event.h"

enum guarded {
	KERNEL_MODE,
	KERNEL_CALLCHAIN,
	PHYSICAL_ADDRESSES,
	TEXT_POKES,
	WHOLE_CPU,
	NAMESPACE_RECORDS,
	NR_GUARDED
};

/* The caller must get the answer that its capabilities and kernel.perf_event_paranoid call for. */
void expect_guard(enum guarded what);

#endif
