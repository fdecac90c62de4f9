// SPDX-License-Identifier: GPL-2.0-only
#include <stdio.h>
#include <string.h>

#include "harness/disturbance.h"
#include "harness/expect.h"
#include "pmu/clock.h"
#include "scenario_tests/support/agreement.h"

/* A slow or overloaded machine plays fewer, so that the case stays within its time limit. */
#define PLAY_NS 15000000000ULL
#define SHRINK_SECONDS 5
/* On a healthy machine, about one scenario in 1,000 is undecided, and fewer are disturbed. */
#define UNJUDGED_MAX 5

void play_and_expect_agreement(struct trials *trials, u64 first_seed, u64 seeds)
{
	const u64 *rulings = trials->tally.rulings;
	char *text = NULL;
	u64 deadline;
	size_t size;
	FILE *report = open_memstream(&text, &size);

	MUST_HOLD(report, "no memory for the report");
	ASSERT_OK(player_start(&trials->player, &trials->abilities));
	trials->shrink_seconds = SHRINK_SECONDS;
	deadline = clock_ns(CLOCK_MONOTONIC) + PLAY_NS;
	do
		ASSERT_OK(trial_run_seed(trials, first_seed + trials->tally.scenarios, report));
	while (trials->tally.scenarios < seeds && !rulings[RULING_MISMATCH] &&
	       clock_ns(CLOCK_MONOTONIC) < deadline);
	player_stop(&trials->player);
	report_tally(report, &trials->tally);
	fclose(report);
	for (const char *line; (line = strsep(&text, "\n")) && *line;)
		log_line("%s", line);
	if (trials->tally.scenarios < seeds && !rulings[RULING_MISMATCH])
		log_line("there was time for only %llu of %llu seeds", trials->tally.scenarios,
			 seeds);

	EXPECT_THAT(!rulings[RULING_MISMATCH],
		    "a scenario did not give the results that the model predicts");
	EXPECT_THAT(rulings[RULING_UNDECIDED] <= UNJUDGED_MAX, "too many scenarios were undecided");
	if (rulings[RULING_DISTURBED] > UNJUDGED_MAX)
		note_disturbed();
}
