// SPDX-License-Identifier: GPL-2.0-only
/*
 * In each of the ten founding strings, a metric's leader is not slots. The kernel refuses that
 * metric in the order typed, and accepts the events once slots is sorted to the front or added.
 */
#include "harness/lib/test.h"

#include "event_code_tests/x86/topdown_strings.h"
#include "harness/mock/topdown_cases.h"

TABLE_FIXTURE(string, size_t row; size_t metric;);
VARIANT(string, sort_in_a_group, 0, 1);
VARIANT(string, sort_without_groups, 1, 1);
VARIANT(string, sort_metric_outside, 2, 2);
VARIANT(string, sort_two_groups, 3, 2);
VARIANT(string, sort_past_cycles, 4, 3);
VARIANT(string, inject_in_a_group, 5, 1);
VARIANT(string, inject_without_groups, 6, 1);
VARIANT(string, inject_metric_outside, 7, 1);
VARIANT(string, inject_two_groups, 8, 1);
VARIANT(string, inject_past_cycles, 9, 2);
_Static_assert(NR_FOUNDING_CASES == 10, "each founding string needs a variant");

TEST_F(string, opens_once_regrouped)
{
	struct string_error error;
	struct event_list list;
	char groups[256];
	size_t failed;

	parse_for_topdown(&list, topdown_cases[variant->row].input);
	ASSERT_OK(event_list_regroup(&list, &error));
	EXPECT_STREQ(topdown_cases[variant->row].expected,
		     event_list_format(&list, groups, sizeof(groups)));
	EXPECT_OK(event_list_open(&list, &failed));
	event_list_free(&list);

	/* A hybrid CPU adds the events of its other PMUs. */
	ASSERT_OK(
		event_list_build(&list, machine_pmus(), topdown_cases[variant->row].input, &error));
	EXPECT_OK(event_list_open(&list, &failed));
}

TEST_F(string, refused_as_typed)
{
	size_t failed = 0;

	EXPECT_OK(open_as_typed(topdown_cases[variant->row].expected, &failed));
	EXPECT_ERROR(EINVAL, open_as_typed(topdown_cases[variant->row].input, &failed));
	EXPECT_EQ(variant->metric, failed);
}

TEST_HARNESS_MAIN
