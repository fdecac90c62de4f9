/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Event codes and checks that the POWER tests share. The only source of their expectations is the
 * kernel's driver, in arch/powerpc/perf/. No group here is ever enabled.
 */
#ifndef EVENT_CODE_TESTS_SUPPORT_POWERPC_CODES_H
#define EVENT_CODE_TESTS_SUPPORT_POWERPC_CODES_H

#include "harness/expect_event.h"
#include "harness/lib/powerpc/events.h"
#include "harness/lib/powerpc/power.h"

/* Both are marked, sample loads and use a threshold. */
#define MARKED_ON_PMC4 (PM_MRK_INST_CMPL | TIMED_LOADS)
#define MARKED_ON_PMC1 (PM_THRESH_MET | TIMED_LOADS)

/* POWER9's thresh_cmp holds three bits of exponent above a mantissa of so many. */
#define POWER9_MANTISSA_BITS 7
/* From POWER10 it holds a number, of which MMCRA keeps so many bits, times a power of four. */
#define POWER10_MANTISSA_BITS 8
/* The one event that can neither start nor stop the threshold counter. */
#define RESERVED_THRESHOLD_EVENT 15

/* An event with no alternative code, and nothing set but its selector and @pmc (0 for any). */
struct event on_pmc(unsigned int pmc);

/*
 * These open a copy of @event, which stays open, and yield its descriptor. The driver leaves a
 * disabled sibling out of a group's constraints, so only the leader is disabled.
 */
#define OPEN_LEADER(event) open_member_at(HERE, event, NO_GROUP)
#define OPEN_SIBLING(event, group_fd) open_member_at(HERE, event, group_fd)

/*
 * The two events must agree on @field. Of the four ways to give them @one and @other, the equal
 * ones are accepted, and the others refused with EINVAL.
 */
#define EXPECT_SHARED(leader, sibling, field, one, other) \
	check_pairs(HERE, EINVAL, leader, sibling, field, one, other)
/* All four are accepted. */
#define EXPECT_FREE(leader, sibling, field, one, other) \
	check_pairs(HERE, 0, leader, sibling, field, one, other)

/* Alone, @event is accepted with @good in @field, and refused with EINVAL with @bad. */
#define EXPECT_RESERVED(event, field, good, bad)                                 \
	do {                                                                     \
		EXPECT_ACCEPTED(power_with(event, field, good), NO_GROUP);       \
		EXPECT_REFUSED(EINVAL, power_with(event, field, bad), NO_GROUP); \
	} while (0)

int open_member_at(struct place place, struct event event, int group_fd);
void check_pairs(struct place place, int error, struct event leader, struct event sibling,
		 enum power_field field, u64 one, u64 other);

/* With an exponent, one of the mantissa's top two bits must be set. */
bool power9_threshold_is_normal(u64 thresh_cmp);

/* POWER9 revisions 2.1 and 2.2 each miscount some events. These lists end with 0. */
extern const u64 blacklist_dd21[], blacklist_dd22[];
/* Whether this CPU's list has @config. */
bool blacklisted(u64 config);

/* The first revision of POWER10 has other generic and cache events. */
bool power10_dd1(void);

#endif
