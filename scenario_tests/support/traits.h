/* SPDX-License-Identifier: GPL-2.0-only */
/* The features of the API that a scenario uses, and which pairs of them have been played together. */
#ifndef SCENARIO_TESTS_TRAITS_H
#define SCENARIO_TESTS_TRAITS_H

#include <stdio.h>

#include "scenario_tests/support/words.h"

/* A set of them is a mask. The first five each begin a run, in the order of their words. */
enum trait {
	TRAIT_VERB,
	TRAIT_SOURCE = TRAIT_VERB + NR_OPTIONAL_VERBS,
	TRAIT_FLAG = TRAIT_SOURCE + NR_SOURCES,
	TRAIT_READ = TRAIT_FLAG + NR_FLAGS,
	TRAIT_SAMPLE = TRAIT_READ + NR_READ_WORDS,
	TRAIT_CPU = TRAIT_SAMPLE + NR_SAMPLE_WORDS,
	TRAIT_LEADER,
	TRAIT_PERIOD,
	TRAIT_WAKEUP,
	TRAIT_WHOLE_GROUP,
	TRAIT_FOR_ALL,
	TRAIT_FOR_CGROUP,
	NR_TRAITS
};

_Static_assert(NR_TRAITS <= 64, "a mask of traits");

#define NR_PAIRS (NR_TRAITS * (NR_TRAITS - 1) / 2)

struct pairs {
	u64 beside[NR_TRAITS];
};

static inline u64 trait_of_verb(enum verb verb)
{
	return verb < NR_OPTIONAL_VERBS ? BIT(TRAIT_VERB + verb) : 0;
}

u64 traits_of_step(const struct step *step);
u64 traits_of(const struct scenario *scenario);
/* The pair with this number, which is below NR_PAIRS. */
u64 trait_pair(unsigned int number);

void pairs_add(struct pairs *pairs, u64 traits);
int pairs_count(const struct pairs *pairs);
/* A line for each pair: "covered" or "missing", and its two names. */
void pairs_print(FILE *file, const struct pairs *pairs);

#endif
