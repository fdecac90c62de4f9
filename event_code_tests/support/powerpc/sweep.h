/* SPDX-License-Identifier: GPL-2.0-only */
/* Holds the kernel to rules.h over many groups. The first mismatch is shrunk, and ends the case. */
#ifndef EVENT_CODE_TESTS_SUPPORT_POWERPC_SWEEP_H
#define EVENT_CODE_TESTS_SUPPORT_POWERPC_SWEEP_H

#include "event_code_tests/support/powerpc/rules.h"

/* The values that a field takes. One that the CPU lacks stays 0. */
struct axis {
	enum power_field field;
	int max_bits; /* every value with at most so many bits set, */
	int nr; /* or else these */
	u32 values[8];
};

#define EVERY(field)                          \
	{                                     \
		POWER_##field, .max_bits = 64 \
	}
#define FEW_BITS(field, bits)                   \
	{                                       \
		POWER_##field, .max_bits = bits \
	}
#define SOME(field, ...)                                                                       \
	{                                                                                      \
		POWER_##field, .nr = sizeof((u32[]){ __VA_ARGS__ }) / sizeof(u32), .values = { \
			__VA_ARGS__                                                            \
		}                                                                              \
	}

/*
 * Sets the axes' fields in every combination, and tries each resulting sibling under each valid
 * resulting leader. Unless an axis says otherwise, those are on PMC4 and the siblings on PMC1.
 */
#define SWEEP_PAIRS(...) sweep_pairs((const struct axis[]){ __VA_ARGS__, {} })
void sweep_pairs(const struct axis *axes);

/* Grows @nr groups, each from at most @tries events that are drawn field by field. */
void sweep_groups(u64 seed, int nr, int tries);

#endif
