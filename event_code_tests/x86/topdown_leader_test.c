// SPDX-License-Identifier: GPL-2.0-only
/*
 * The hardware gives a metric as a fraction of slots, and the two are read together. So a metric
 * opens only in a group that slots leads. Where a CPU lacks level 2, those codes are ordinary ones.
 */
#include "harness/lib/test.h"

#include "event_code_tests/support/x86/topdown.h"
#include "harness/lib/counter_probe.h"

TABLE_FIXTURE(metric, int number; const char *alias;);
VARIANT(metric, retiring, .number = 0, .alias = "topdown-retiring");
VARIANT(metric, bad_spec, .number = 1, .alias = "topdown-bad-spec");
VARIANT(metric, fe_bound, .number = 2, .alias = "topdown-fe-bound");
VARIANT(metric, be_bound, .number = 3, .alias = "topdown-be-bound");
VARIANT(metric, heavy_ops, .number = 4, .alias = "topdown-heavy-ops");
VARIANT(metric, br_mispredict, .number = 5, .alias = "topdown-br-mispredict");
VARIANT(metric, fetch_lat, .number = 6, .alias = "topdown-fetch-lat");
VARIANT(metric, mem_bound, .number = 7, .alias = "topdown-mem-bound");

static void expect_needs_slots(int number, int other_group)
{
	struct event metric = core_event(METRIC(number));

	EXPECT_ACCEPTED(metric, OPEN_COPY(core_event(SLOTS), NO_GROUP));
	EXPECT_OPEN_RESULT(number < nr_metrics() ? EINVAL : 0, metric, other_group);
}

TEST_F(metric, listed_with_its_level)
{
	struct event listed;
	int err = pmu_alias_event(require_topdown(), variant->alias, &listed);

	ASSERT_EQ(variant->number < nr_metrics() ? 0 : -ENOENT, err);
	if (!err) {
		EXPECT_EQ(METRIC(variant->number), listed.attr.config);
		EXPECT_ACCEPTED(core_event(listed.attr.config),
				OPEN_COPY(core_event(SLOTS), NO_GROUP));
	}
}

TEST_F(metric, alone)
{
	expect_needs_slots(variant->number, NO_GROUP);
}

TEST_F(metric, under_instructions)
{
	expect_needs_slots(variant->number, OPEN_COPY(core_event(INSTRUCTIONS_RETIRED), NO_GROUP));
}

TEST_F(metric, under_a_software_event)
{
	expect_needs_slots(variant->number,
			   OPEN_COPY(software_event(PERF_COUNT_SW_DUMMY), NO_GROUP));
}

TEST_F(metric, beside_slots_that_does_not_lead)
{
	int group = OPEN_COPY(core_event(INSTRUCTIONS_RETIRED), NO_GROUP);

	OPEN_COPY(core_event(SLOTS), group);
	expect_needs_slots(variant->number, group);
}

/* Other siblings go on alone. A metric cannot, so it goes into the error state, where a read gives nothing. */
TEST(metric_stops_for_good_when_slots_is_closed)
{
	struct event slots = core_event(SLOTS), metric = core_event(METRIC(0));
	struct event other = core_event(INSTRUCTIONS_RETIRED);

	ASSERT_OPEN(&slots, NO_GROUP);
	ASSERT_OPEN(&metric, slots.fd);
	ASSERT_OPEN(&other, slots.fd);
	EXPECT_FALSE(lost_its_counter(&metric));
	event_close(&slots);
	EXPECT_FALSE(lost_its_counter(&other));
	EXPECT_TRUE(lost_its_counter(&metric));
	ENABLE(&metric);
	EXPECT_TRUE(lost_its_counter(&metric));
}

TEST_HARNESS_MAIN
