/* SPDX-License-Identifier: GPL-2.0-only */
/* Which groups a task may open, as a table of our own. The sweep holds the kernel to it. */
#ifndef EVENT_CODE_TESTS_SUPPORT_POWERPC_RULES_H
#define EVENT_CODE_TESTS_SUPPORT_POWERPC_RULES_H

#include "event_code_tests/support/powerpc/codes.h"

#define SHARED_RULES 9
#define MAX_CODES 3
/* One more than fits. */
#define MAX_MEMBERS (ALL_PMCS + 1)

/* What one code asks of the PMU. */
struct demand {
	unsigned int pmc;
	bool needs_pmc4;
	long shared[SHARED_RULES]; /* the value for each shared field, or -1 for any */
};

/* An event, worked out once for the many groups that it is tried in. */
struct member {
	struct event event;
	const char *invalid; /* the field that no group can make valid, or NULL */
	int nr_codes; /* its own, then its alternatives */
	struct demand codes[MAX_CODES];
};

struct member rules_member(struct event event);

/* NULL if the group is allowed; else the field that forbids it. */
const char *rules_fault(const struct member *const *group, int size);

/* Whether DEFECT_POWER9_PMC4_RULE may decide the kernel's answer. A test of its own shows that. */
bool rules_meet_defect(const struct member *const *group, int size);

#endif
