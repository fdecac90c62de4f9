/* SPDX-License-Identifier: GPL-2.0-only */
/* Makes a scenario as small as it can be while something stays true of it. */
#ifndef SCENARIO_TESTS_SHRINK_H
#define SCENARIO_TESTS_SHRINK_H

#include "scenario_tests/support/scenario.h"

/* It also gets scenarios that are not valid. The last one that it accepts is the result. */
typedef bool (*shrink_test)(const struct scenario *scenario, void *data);

void scenario_shrink(struct scenario *scenario, shrink_test holds, void *data);

#endif
