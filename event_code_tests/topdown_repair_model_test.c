// SPDX-License-Identifier: GPL-2.0-only
/* Where perf builds a group that the kernel refuses, we build a valid one or name the cause. */
#include "harness/mock/intel.h"
#include "harness/lib/test.h"

TABLE_FIXTURE(repaired, const char *input; const char *expected;);
VARIANT(repaired, two_slots_groups, .input = "{slots,topdown-retiring},{slots,topdown-bad-spec}",
	.expected = "{slots,topdown-retiring},{slots,topdown-bad-spec}");
VARIANT(repaired, metric_after_a_mixed_group,
	.input = "{instructions,topdown-retiring},topdown-bad-spec",
	.expected = "{slots,topdown-bad-spec,instructions,topdown-retiring}");
VARIANT(repaired, metric_twice, .input = "topdown-retiring,topdown-retiring",
	.expected = "{slots,topdown-retiring},{slots,topdown-retiring}");
VARIANT(repaired, slots_twice, .input = "slots,slots", .expected = "slots,slots");
VARIANT(repaired, sampling_slots, .input = "slots/period=9/,topdown-retiring",
	.expected = "slots/period=9/,{slots,topdown-retiring}");
VARIANT(repaired, level_2_code_that_samples, .input = "r8400/period=9/",
	.expected = "r8400/period=9/");

TEST_F(repaired, is_valid)
{
	mock_intel(ICE_LAKE);
	expect_grouping(variant->input, variant->expected);
}

TABLE_FIXTURE(pinned, const char *input;);
VARIANT(pinned, metric, .input = "topdown-retiring:D");
VARIANT(pinned, group, .input = "{instructions,topdown-retiring}:D");
VARIANT(pinned, sibling, .input = "{cs,instructions:D}");

/* The kernel takes the flag only on a leader, and slots has become that. */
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
VARIANT(impossible, slots_twice_in_a_group, .input = "{slots,slots}", .column = 8,
	.cause = "twice");
VARIANT(impossible, metric_twice_in_a_group, .input = "{r8000,topdown-retiring}", .column = 8,
	.cause = "twice");
VARIANT(impossible, sampling_metric, .input = "cs,topdown-retiring/period=9/", .column = 4,
	.cause = "cannot sample");
VARIANT(impossible, under_sampling_slots, .input = "{slots/period=9/,topdown-retiring}",
	.column = 18, .cause = "slots that samples");
VARIANT(impossible, precise_metric, .input = "topdown-retiring:p", .column = 1, .cause = "precise");
VARIANT(impossible, qualified_slots, .input = "cpu/slots,edge/", .column = 1,
	.cause = "takes no edge");
VARIANT(impossible, metric_with_config1, .input = "topdown-retiring/config1=1/", .column = 1,
	.cause = "config1");
VARIANT(impossible, metric_with_config2, .input = "topdown-retiring/config2=1/", .column = 1,
	.cause = "config2");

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
