/* SPDX-License-Identifier: GPL-2.0-only */
/* Holds what one step gave against the model's answer. */
#ifndef SCENARIO_TESTS_COMPARE_H
#define SCENARIO_TESTS_COMPARE_H

#include "scenario_tests/support/model.h"

struct mismatch {
	int step;
	size_t offset; /* in the step's bytes, which are right up to there */
	int record; /* its place in a drain, from 1; else 0 */
	const char *item, *field;
	char expected[80], actual[48];
};

/* What the steps that agreed have shown. */
struct findings {
	u64 defects; /* a mask of those that had to be excused */
	unsigned int fields;
	unsigned int times,
		wide_times; /* of those; wide if no error of a factor of two could show */
};

/* For the step that the model has just taken. Adds to @findings, or else fills @mismatch. */
bool step_agrees(const struct model *model, struct findings *findings, struct mismatch *mismatch);

#endif
