/* SPDX-License-Identifier: GPL-2.0-only */
/* The steps that any task, main too, can take on an event's descriptor. */
#ifndef SCENARIO_TESTS_CALLS_H
#define SCENARIO_TESTS_CALLS_H

#include "scenario_tests/support/board.h"

/* Takes the board's running step, and keeps its answer there. Returns 0 or -errno. */
int call_on_descriptor(struct board *board);

#endif
