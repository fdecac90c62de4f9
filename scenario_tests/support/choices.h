/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Where the ABI allows several results, or a known defect may or may not strike, the model makes a
 * choice. Running it again and again with choices_advance() between visits every combination.
 */
#ifndef SCENARIO_TESTS_CHOICES_H
#define SCENARIO_TESTS_CHOICES_H

#include "pmu/abi.h"

#define CHOICES_MAX 2048

struct choices {
	int nr; /* made in this run */
	int nr_fixed; /* these are repeated from the last run */
	int detours, detours_max; /* choices of any but the first option, which is the usual one */
	bool limited; /* a limit has kept some option from being tried */
	bool taken[CHOICES_MAX], final[CHOICES_MAX];
};

void choices_start(struct choices *choices, int detours_max);
/* Whether to take the second of two options. With no @choices, never. */
bool choices_detour(struct choices *choices);
/* Prepares the next run. Returns false after the last. */
bool choices_advance(struct choices *choices);

#endif
