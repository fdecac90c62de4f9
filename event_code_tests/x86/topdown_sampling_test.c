// SPDX-License-Identifier: GPL-2.0-only
/*
 * A metric is a fraction, and cannot overflow. It is right only if slots starts from zero, which a
 * sampling counter does not. So slots may sample only where it has no metrics.
 */
/* ABI refusal: precise_ip */
#include "harness/lib/test.h"

#include "event_code_tests/support/x86/topdown.h"

TEST(slots_samples_alone)
{
	EXPECT_ACCEPTED(core_event(SLOTS), NO_GROUP);
	EXPECT_ACCEPTED(sampling(core_event(SLOTS), 0), NO_GROUP);
}

TEST(metric_does_not_sample)
{
	int group = OPEN_COPY(core_event(SLOTS), NO_GROUP);

	for (int i = 0; i < 2 * METRICS_PER_LEVEL; i++) {
		struct event metric = core_event(METRIC(i));

		EXPECT_ACCEPTED(metric, group);
		EXPECT_OPEN_RESULT(i < nr_metrics() ? EINVAL : 0, sampling(metric, 0), group);
	}
}

TEST(no_metric_under_sampling_slots)
{
	int counting = OPEN_COPY(core_event(SLOTS), NO_GROUP);
	int samples = OPEN_COPY(sampling(core_event(SLOTS), 0), NO_GROUP);

	for (int i = 0; i < 2 * METRICS_PER_LEVEL; i++) {
		EXPECT_ACCEPTED(core_event(METRIC(i)), counting);
		EXPECT_OPEN_RESULT(i < nr_metrics() ? EINVAL : 0, core_event(METRIC(i)), samples);
	}
}

TEST(metric_is_not_precise)
{
	struct event metric = core_event(RETIRING);
	int group = OPEN_COPY(core_event(SLOTS), NO_GROUP);
	char most[16];

	ASSERT_OK(pmu_read_file(require_topdown(), "caps/max_precise", most, sizeof(most)));
	EXPECT_ACCEPTED(metric, group);
	metric.attr.precise_ip = 1;
	/* A PMU without PEBS refuses every precise event, and does so first. */
	EXPECT_OPEN_RESULT(most[0] == '0' ? EOPNOTSUPP : EINVAL, metric, group);
}

TEST_HARNESS_MAIN
