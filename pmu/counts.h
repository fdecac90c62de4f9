/* SPDX-License-Identifier: GPL-2.0-only */
/* What an event reads as, in every read_format. */
#ifndef PMU_COUNTS_H
#define PMU_COUNTS_H

#include "pmu/abi.h"
#include "pmu/cursor.h"

#define COUNTS_MAX 64 /* larger groups give -E2BIG */

struct count {
	u64 value;
	u64 id;
	u64 lost;
};

/* Fields that the format leaves out are 0. */
struct counts {
	u64 time_enabled;
	u64 time_running;
	u64 nr; /* 1 without PERF_FORMAT_GROUP */
	struct count member[COUNTS_MAX]; /* the leader first */
};

/* The number of bytes that the kernel writes for @nr events. */
size_t counts_size(u64 read_format, size_t nr);
/* -EBADMSG if the bytes end early. */
int counts_decode(struct counts *counts, u64 read_format, struct cursor *cursor);

#endif
