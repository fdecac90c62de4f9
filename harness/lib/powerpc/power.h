/* SPDX-License-Identifier: GPL-2.0-only */
/* Which POWER driver is loaded, and the fields of its raw event codes. */
#ifndef HARNESS_LIB_POWERPC_POWER_H
#define HARNESS_LIB_POWERPC_POWER_H

#include "harness/require.h"

enum power_cpu {
	POWER9 = 1,
	POWER10 = 2,
	POWER11 = 4
};

#define POWER10_UP (POWER10 | POWER11)
#define POWER9_UP (POWER9 | POWER10_UP)

/*
 * The loaded driver, whatever the CPU is: 0 for none, for another such as the generic ISAv3, and for
 * one whose CPU runs in the compatibility mode of an older ISA.
 */
enum power_cpu power_driver(void);
/* Skips unless one of the drivers in @mask is loaded, and returns it. */
enum power_cpu require_power(unsigned int mask);

/* The processor version register. */
u32 power_pvr(void);

enum power_field {
	POWER_PMCXSEL,
	POWER_MARK,
	POWER_RADIX_SCOPE, /* from POWER10 */
	POWER_COMBINE,
	POWER_UNIT,
	POWER_PMC, /* 1 to 6, or 0 for any of 1 to 4 */
	POWER_CACHE_SEL,
	POWER_SDAR_MODE,
	POWER_SAMPLE_MODE, /* three bits of eligibility above two of mode */
	POWER_THRESH_SEL,
	POWER_THRESH_STOP,
	POWER_THRESH_START,
	POWER_THRESH_CMP, /* in config1 from POWER10 */
	POWER_L2L3_SEL, /* this and the rest: from POWER10 */
	POWER_SRC_SEL,
	POWER_INVERT_BIT,
	POWER_SRC_MASK,
	POWER_SRC_MATCH,
	POWER_FIELDS
};

/* Where a field is. The layout is written down here, not read from the kernel under test. */
struct power_layout {
	const char *name; /* as in sysfs */
	unsigned int word; /* 0 for config, 1 for config1 */
	unsigned int shift;
	unsigned int width; /* 0 if the CPU lacks the field */
};

/* These use the loaded driver's layout, and skip if there is none. */
struct power_layout power_layout(enum power_field field);
u64 power_get(const struct event *event, enum power_field field);
/* A value that does not fit fails the case. */
void power_set(struct event *event, enum power_field field, u64 value);
/* A copy of @event with one field changed. */
struct event power_with(struct event event, enum power_field field, u64 value);

#endif
