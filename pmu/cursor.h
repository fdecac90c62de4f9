/* SPDX-License-Identifier: GPL-2.0-only */
/* A bounds-checked reader of kernel-written bytes. Past the end it yields zeroes and turns bad. */
#ifndef PMU_CURSOR_H
#define PMU_CURSOR_H

#include <string.h>

#include "pmu/abi.h"

struct cursor {
	const u8 *at;
	size_t left;
	bool bad;
};

/* Steps over @nr items and returns the first, or NULL if they are not all there. */
static inline const void *cursor_array(struct cursor *cursor, u64 nr, size_t size)
{
	const u8 *start = cursor->at;

	if (cursor->bad || nr > cursor->left / size) {
		cursor->bad = true;
		return NULL;
	}
	cursor->at += nr * size;
	cursor->left -= nr * size;
	return start;
}

static inline void cursor_copy(struct cursor *cursor, void *to, size_t size)
{
	const void *from = cursor_array(cursor, 1, size);

	if (from)
		memcpy(to, from, size);
	else
		memset(to, 0, size);
}

#define cursor_take(cursor, field) cursor_copy(cursor, &(field), sizeof(field))

#define cursor_take_if(cursor, present, field)      \
	do {                                        \
		if (present)                        \
			cursor_take(cursor, field); \
	} while (0)

#endif
