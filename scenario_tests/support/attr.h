/* SPDX-License-Identifier: GPL-2.0-only */
/* From the words of an "open" step to the arguments of perf_event_open(). */
#ifndef SCENARIO_TESTS_ATTR_H
#define SCENARIO_TESTS_ATTR_H

#include "pmu/event.h"
#include "scenario_tests/support/abilities.h"

/* All but the task to watch, whose id is known only while the scenario is played. */
struct event event_of_step(const struct step *step, const struct abilities *abilities);

#endif
