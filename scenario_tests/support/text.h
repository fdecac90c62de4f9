/* SPDX-License-Identifier: GPL-2.0-only */
/* A scenario as text, one step a line. */
#ifndef SCENARIO_TESTS_TEXT_H
#define SCENARIO_TESTS_TEXT_H

#include <stdio.h>

#include "scenario_tests/support/scenario.h"

#define TEXT_MAX 65536

struct text_error {
	unsigned int line;
	char message[160];
};

/* Checks the spelling alone; whether the steps make sense is for the model to say. */
bool scenario_parse(struct scenario *scenario, FILE *file, struct text_error *error);

/* Without the end of the line. */
void step_print(FILE *file, const struct step *step);
void scenario_print(FILE *file, const struct scenario *scenario);

#endif
