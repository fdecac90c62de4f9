// SPDX-License-Identifier: GPL-2.0-only
#include "unwind/unwind.h"

const char *chain_end_name(enum chain_end end)
{
	static const char *const names[] = {
		[CHAIN_COMPLETE] = "complete",	 [CHAIN_CUT_OFF] = "cut off",
		[CHAIN_NO_TABLES] = "no tables", [CHAIN_DAMAGED] = "damaged",
		[CHAIN_TOO_LONG] = "too long",
	};

	return end < ARRAY_SIZE(names) ? names[end] : "unknown";
}
