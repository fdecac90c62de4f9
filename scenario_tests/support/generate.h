/* SPDX-License-Identifier: GPL-2.0-only */
/* From a seed to a valid scenario. */
#ifndef SCENARIO_TESTS_GENERATE_H
#define SCENARIO_TESTS_GENERATE_H

#include "scenario_tests/support/abilities.h"
#include "scenario_tests/support/prediction.h"

/* The same seed and abilities give the same scenario. @prediction is room to work in. */
void scenario_generate(struct scenario *scenario, u64 seed, const struct abilities *abilities,
		       struct prediction *prediction);

#endif
