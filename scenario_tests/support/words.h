/* SPDX-License-Identifier: GPL-2.0-only */
/* The vocabulary of a scenario's text. */
#ifndef SCENARIO_TESTS_WORDS_H
#define SCENARIO_TESTS_WORDS_H

#include "scenario_tests/support/scenario.h"

/* What follows a verb. */
enum operands {
	TAKES_NOTHING,
	TAKES_EVENT,
	TAKES_EVENT_OR_GROUP, /* e0, or e0 group */
	TAKES_EVENT_AND_NUMBER,
	TAKES_TWO_EVENTS, /* the second may be "none" */
	TAKES_SPEC,
	TAKES_HITS,
	TAKES_CPU,
	TAKES_TASK,
};

struct verb_word {
	const char *name;
	enum operands operands;
};

/* A bit of read_format or sample_type. */
struct bit_word {
	const char *name;
	unsigned int bit;
	const char *constant; /* its name in C */
};

#define NR_READ_WORDS 5
#define NR_SAMPLE_WORDS 9

extern const struct verb_word verb_words[NR_VERBS];
extern const char *const source_words[NR_SOURCES];
extern const char *const flag_words[NR_FLAGS];
extern const char *const scope_words[SCOPE_CGROUP + 1];
extern const char *const actor_words[TASKS_MAX + 1];
extern const char *const event_words[EVENTS_MAX];
extern const struct bit_word read_words[NR_READ_WORDS];
extern const struct bit_word sample_words[NR_SAMPLE_WORDS];

#endif
