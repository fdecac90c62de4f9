// SPDX-License-Identifier: GPL-2.0-only
/*
 * Generated scenarios, of fixed seeds, give the results that the model predicts.
 *
 * A known defect that is excused is only remarked on: which scenario shows it depends on the
 * scheduler, and each has a case of its own.
 */
#include "harness/disturbance.h"
#include "harness/lib/cgroup.h"
#include "harness/lib/test.h"
#include "scenario_tests/support/trial.h"

#define PLAIN_SEEDS 220
#define CGROUP_SEEDS 60
/* A slow or overloaded machine plays fewer, so that the case stays within its time limit. */
#define PLAY_NS 15000000000ULL
#define SHRINK_SECONDS 5
/* On a healthy machine, about one scenario in 5,000 is undecided, and fewer are disturbed. */
#define UNJUDGED_MAX 5

static void play_and_expect_agreement(struct trials *trials, u64 first_seed, u64 seeds)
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

	EXPECT_EQ(0, rulings[RULING_MISMATCH]);
	EXPECT_THAT(rulings[RULING_UNDECIDED] <= UNJUDGED_MAX, "too many scenarios were undecided");
	if (rulings[RULING_DISTURBED] > UNJUDGED_MAX)
		note_disturbed();
}

TEST(agree_with_the_model)
{
	struct trials trials;

	ASSERT_OK(trials_prepare(&trials));
	play_and_expect_agreement(&trials, 0, PLAIN_SEEDS);
}

TEST(agree_with_a_cgroup_too)
{
	struct trials trials;

	require_access(ACCESS_CPU_WIDE);
	REQUIRE_FEATURE(
		FEATURE_NEWER_KERNEL, !kernel_has_defect(DEFECT_OPENERS_CGROUP),
		"needs the fix of openers-cgroup, without which events count other programs");
	ASSERT_OK(trials_prepare(&trials));
	ASSERT_OK(abilities_offer_cgroup(&trials.abilities, cgroup_make(NULL).fd));
	play_and_expect_agreement(&trials, PLAIN_SEEDS, CGROUP_SEEDS);
}

TEST_HARNESS_MAIN
