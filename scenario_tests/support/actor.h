/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The tasks t0 to t3.
 *
 * A "fork" shares the memory and the descriptors of the task that it comes from, so it takes no
 * page fault and sees every event. It is a child of main's, which can so wait for any of them.
 */
#ifndef SCENARIO_TESTS_ACTOR_H
#define SCENARIO_TESTS_ACTOR_H

#include "scenario_tests/support/board.h"

/* For main: starts t0, which waits for its turn. Returns 0 or -errno. */
int actor_start_first(struct board *board);

#endif
