// SPDX-License-Identifier: GPL-2.0-only
/* Slots and each metric have one counter, so a group holds each once. Other events may join them. */
#include "harness/lib/test.h"

#include "event_code_tests/support/x86/topdown.h"

TEST(slots_once)
{
	int group = OPEN_COPY(core_event(INSTRUCTIONS_RETIRED), NO_GROUP);

	OPEN_COPY(core_event(SLOTS), group);
	EXPECT_REFUSED(EINVAL, core_event(SLOTS), group);
	EXPECT_REFUSED(EINVAL, core_event(SLOTS), OPEN_COPY(core_event(SLOTS), NO_GROUP));
}

TEST(each_metric_once)
{
	for (int taken = 0; taken < nr_metrics(); taken++) {
		int group = OPEN_COPY(core_event(SLOTS), NO_GROUP);

		OPEN_COPY(core_event(METRIC(taken)), group);
		for (int i = 0; i < nr_metrics(); i++)
			EXPECT_OPEN_RESULT(i == taken ? EINVAL : 0, core_event(METRIC(i)), group);
	}
}

/* Without level 2, its four codes take general counters. */
TEST(all_eight_metrics)
{
	int group = OPEN_COPY(core_event(SLOTS), NO_GROUP);

	for (int i = 0; i < 2 * METRICS_PER_LEVEL; i++)
		OPEN_COPY(core_event(METRIC(i)), group);
}

static void expect_welcome(struct event other)
{
	int group = OPEN_COPY(core_event(SLOTS), NO_GROUP);

	OPEN_COPY(other, group);
	OPEN_COPY(core_event(RETIRING), group);
	EXPECT_ACCEPTED(other, group);
}

TEST(hardware_sibling)
{
	expect_welcome(core_event(INSTRUCTIONS_RETIRED));
}

TEST(sampling_sibling)
{
	expect_welcome(sampling(core_event(INSTRUCTIONS_RETIRED), 0));
}

TEST(software_sibling)
{
	expect_welcome(software_event(PERF_COUNT_SW_PAGE_FAULTS));
}

/* As in any group, only the leader may be. */
TEST(metric_is_not_pinned)
{
	struct event slots = core_event(SLOTS), metric = core_event(RETIRING);

	slots.attr.pinned = 1;
	ASSERT_OPEN(&slots, NO_GROUP);
	EXPECT_ACCEPTED(metric, slots.fd);
	metric.attr.pinned = 1;
	EXPECT_REFUSED(EINVAL, metric, slots.fd);
}

TEST_HARNESS_MAIN
