// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>

#include "pmu/counts.h"

#define TIMES (PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING)

size_t counts_size(u64 read_format, size_t nr)
{
	size_t once = __builtin_popcountll(read_format & (TIMES | PERF_FORMAT_GROUP));
	size_t each = 1 + __builtin_popcountll(read_format & (PERF_FORMAT_ID | PERF_FORMAT_LOST));

	return sizeof(u64) * (once + each * (read_format & PERF_FORMAT_GROUP ? nr : 1));
}

int counts_decode(struct counts *counts, u64 read_format, struct cursor *cursor)
{
	bool group = read_format & PERF_FORMAT_GROUP;

	memset(counts, 0, sizeof(*counts));
	counts->nr = 1;
	cursor_take_if(cursor, group, counts->nr);
	cursor_take_if(cursor, !group, counts->member[0].value);
	cursor_take_if(cursor, read_format & PERF_FORMAT_TOTAL_TIME_ENABLED, counts->time_enabled);
	cursor_take_if(cursor, read_format & PERF_FORMAT_TOTAL_TIME_RUNNING, counts->time_running);
	if (counts->nr > COUNTS_MAX)
		return counts->nr > cursor->left / sizeof(u64) ? -EBADMSG : -E2BIG;

	for (u64 i = 0; i < counts->nr; i++) {
		cursor_take_if(cursor, group, counts->member[i].value);
		cursor_take_if(cursor, read_format & PERF_FORMAT_ID, counts->member[i].id);
		cursor_take_if(cursor, read_format & PERF_FORMAT_LOST, counts->member[i].lost);
	}
	return cursor->bad ? -EBADMSG : 0;
}
