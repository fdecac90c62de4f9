/* SPDX-License-Identifier: GPL-2.0-only */
/* Scenarios as a case of the suite. */
#ifndef SCENARIO_TESTS_AGREEMENT_H
#define SCENARIO_TESTS_AGREEMENT_H

#include "scenario_tests/support/trial.h"

/*
 * Plays the seeds, and logs their tally. A known defect that is excused is only remarked on: which
 * scenario shows it depends on the scheduler, and each has a case of its own.
 */
void play_and_expect_agreement(struct trials *trials, u64 first_seed, u64 seeds);

#endif
