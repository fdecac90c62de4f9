/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Comparing two ways to read a field that may move. A sensor wavers between neighbouring degrees, so
 * one reading need not lie between two others. Several of each, taken in turns, must share a value
 * or lie round one. For a field that stands still, that is equality.
 */
#ifndef NVME_SUPPORT_SPAN_H
#define NVME_SUPPORT_SPAN_H

#include "pmu/abi.h"

struct span {
	u64 low, high;
	bool used;
};

static inline void span_add(struct span *span, u64 reading)
{
	if (!span->used || reading < span->low)
		span->low = reading;
	if (!span->used || reading > span->high)
		span->high = reading;
	span->used = true;
}

static inline bool spans_meet(struct span a, struct span b)
{
	return a.used && b.used && a.low <= b.high && b.low <= a.high;
}

#endif
