// SPDX-License-Identifier: GPL-2.0-only
/* Where perf builds a group that the kernel refuses, we build a valid one or name the cause. */
#include "harness/mock/intel.h"
#include "harness/lib/test.h"

#define S "slots"
#define R "topdown-retiring"
#define B "topdown-bad-spec"
#define I "instructions"

TABLE_FIXTURE(repaired, const char *input; const char *expected;);
VARIANT(repaired, two_slots_groups, "{" S "," R "},{" S "," B "}", "{" S "," R "},{" S "," B "}");
VARIANT(repaired, metric_after_a_mixed_group, "{" I "," R "}," B, "{" S "," B "," I "," R "}");
VARIANT(repaired, metric_twice, R "," R, "{" S "," R "},{" S "," R "}");
VARIANT(repaired, slots_twice, S "," S, S "," S);
VARIANT(repaired, sampling_slots, "slots/period=9/," R, "slots/period=9/,{" S "," R "}");
VARIANT(repaired, level_2_code_that_samples, "r8400/period=9/", "r8400/period=9/");

TEST_F(repaired, is_valid)
{
	mock_intel(ICE_LAKE);
	expect_grouping(variant->input, variant->expected);
}

TABLE_FIXTURE(pinned, const char *input;);
VARIANT(pinned, metric, R ":D");
VARIANT(pinned, group, "{" I "," R "}:D");
VARIANT(pinned, sibling, "{cs," I ":D}");

TEST_F(pinned, pins_the_leader_alone)
{
	struct string_error error;
	struct event_list list;

	mock_intel(ICE_LAKE);
	ASSERT_OK(event_list_build(&list, machine_pmus(), variant->input, &error));
	ASSERT_LE(2, list.nr);
	for (size_t i = 0; i < list.nr; i++) {
		EXPECT_EQ(0, list.events[i].leader);
		EXPECT_EQ(i == 0, !!list.events[i].event.attr.pinned);
	}
}

TABLE_FIXTURE(impossible, const char *input; size_t column; const char *cause;);
VARIANT(impossible, slots_twice_in_a_group, "{" S "," S "}", 8, "twice");
VARIANT(impossible, metric_twice_in_a_group, "{r8000," R "}", 8, "twice");
VARIANT(impossible, sampling_metric, "cs," R "/period=9/", 4, "cannot sample");
VARIANT(impossible, under_sampling_slots, "{slots/period=9/," R "}", 18, "slots that samples");
VARIANT(impossible, precise_metric, R ":p", 1, "precise");
VARIANT(impossible, qualified_slots, "cpu/slots,edge/", 1, "takes no edge");
VARIANT(impossible, metric_with_config1, R "/config1=1/", 1, "config1");
VARIANT(impossible, metric_with_config2, R "/config2=1/", 1, "config2");

TEST_F(impossible, is_refused_with_the_cause)
{
	struct string_error error;
	struct event_list list;

	mock_intel(ICE_LAKE);
	EXPECT_ERROR(EINVAL, event_list_build(&list, machine_pmus(), variant->input, &error));
	EXPECT_EQ(variant->column, error.column);
	EXPECT_THAT(strstr(error.message, variant->cause), "the cause is: %s", error.message);
}

TEST_HARNESS_MAIN
