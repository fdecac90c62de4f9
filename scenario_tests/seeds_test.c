// SPDX-License-Identifier: GPL-2.0-only
/*
 * Generated scenarios, of fixed seeds, give the results that the model predicts.
 *
 * A known defect that is excused is only remarked on: which scenario shows it depends on the
 * scheduler, and each has a case of its own.
 */
#include "harness/disturbance.h"
#include "harness/lib/test.h"
#include "scenario_tests/support/trial.h"

#define SEEDS 100

TABLE_FIXTURE(seeds, u64 first;);
VARIANT(seeds, from_0, .first = 0);
VARIANT(seeds, from_100, .first = 100);
VARIANT(seeds, from_200, .first = 200);

TEST_F(seeds, agree_with_the_model)
{
	const u64 *rulings;
	struct trials trials;
	char *text = NULL;
	size_t size;
	FILE *report = open_memstream(&text, &size);

	MUST_HOLD(report, "no memory for the report");
	ASSERT_OK(trials_prepare(&trials));
	ASSERT_OK(player_start(&trials.player, &trials.abilities));
	trials.shrink_seconds = 5; /* well within the time limit of a case */
	rulings = trials.tally.rulings;
	/* One mismatch is enough, and shrinking it takes a while. */
	for (int i = 0; i < SEEDS && !rulings[RULING_MISMATCH]; i++)
		ASSERT_OK(trial_run_seed(&trials, variant->first + i, report));
	player_stop(&trials.player);
	report_tally(report, &trials.tally);
	fclose(report);
	for (const char *line; (line = strsep(&text, "\n")) && *line;)
		log_line("%s", line);

	EXPECT_EQ(0, rulings[RULING_MISMATCH]);
	EXPECT_THAT(rulings[RULING_UNDECIDED] < SEEDS / 10, "too many scenarios were undecided");
	if (rulings[RULING_DISTURBED])
		note_disturbed();
}

TEST_HARNESS_MAIN
