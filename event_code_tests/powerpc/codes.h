/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Event codes and checks that the POWER tests share. The only source of their expectations is the
 * kernel's driver, in arch/powerpc/perf/. No group here is ever enabled.
 */
#ifndef EVENT_CODE_TESTS_POWERPC_CODES_H
#define EVENT_CODE_TESTS_POWERPC_CODES_H

#include "harness/expect_event.h"
#include "harness/lib/powerpc/power.h"

/* Both are marked, sample loads and use a threshold. */
#define MARKED_ON_PMC4 0x35340401e0ULL
#define MARKED_ON_PMC1 0x35340101ecULL

#define L2_ON_PMC4 0x46080
#define L2_ON_PMC2 0x26080

/* All that these two counters can count. */
#define INSTRUCTIONS_ON_PMC5 0x500fa
#define CYCLES_ON_PMC6 0x600f4

/* An event with no alternative code, and nothing set but its selector and @pmc (0 for any). */
struct event on_pmc(unsigned int pmc);

/* A group keeps an event that is disabled out of its constraints, so siblings are enabled. */
#define JOIN(event, group_fd) join_at(HERE, event, group_fd)
/* Opens a copy of @event as a leader. Both yield the descriptor. */
#define LEAD(event) JOIN(event, NO_GROUP)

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

int join_at(struct place place, struct event event, int group_fd);
void check_pairs(struct place place, int error, struct event leader, struct event sibling,
		 enum power_field field, u64 one, u64 other);

/* POWER9 revisions 2.1 and 2.2 each miscount some events. These lists end with 0. */
extern const u64 blacklist_dd21[], blacklist_dd22[];
/* Whether this CPU's list has @config. */
bool blacklisted(u64 config);

/* The first revision of POWER10 has other generic and cache events. */
bool power10_dd1(void);

#endif
