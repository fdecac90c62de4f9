// SPDX-License-Identifier: GPL-2.0-only
/*
 * An address filter that is refused leaves the one before it in force.
 *
 * The core parses the text and finds the file, and then lets the driver say what its hardware can do.
 * The syntax is that of SET_FILTER in perf_event_open(2).
 */
#include "harness/lib/test.h"
#include "harness/lib/recording.h"
#include "sampling_tests/support/filtered.h"

/* No task can be traced while another event traces a whole CPU. */
RUN_ALONE;

TABLE_FIXTURE(filter, const char *text; int error;);
VARIANT(filter, unknown_action, .text = "trace 0x3000/0x40", .error = EINVAL);
VARIANT(filter, no_action, .text = "0x3000/0x40", .error = EINVAL);
VARIANT(filter, two_actions, .text = "filter filter 0x3000/0x40", .error = EINVAL);
VARIANT(filter, no_range, .text = "filter", .error = EINVAL);
VARIANT(filter, no_size, .text = "filter 0x3000", .error = EINVAL);
VARIANT(filter, good_then_bad, .text = "filter 0x3000/0x40,filter", .error = EINVAL);
VARIANT(filter, no_such_file, .text = "filter 0/0x40@/proc/no-such-file", .error = ENOENT);
VARIANT(filter, not_a_plain_file, .text = "filter 0/0x40@/proc", .error = EINVAL);
/* These are well formed, and the driver's answer must get through. */
VARIANT(filter, start_address, .text = "start 0x3000", .error = EOPNOTSUPP);
VARIANT(filter, stop_address, .text = "stop 0x3000", .error = EOPNOTSUPP);
VARIANT(filter, too_many, .text = "filter 1/1,filter 2/1,filter 3/1", .error = EOPNOTSUPP);

TEST_F(filter, changes_nothing)
{
	struct trace trace;

	start_trace(&trace, require_test_tracer(), 1, RING_CONSUME);
	EXPECT_OK(event_set_filter(&trace.event, "filter 0x1000/0x20"));
	EXPECT_ERROR(variant->error, event_set_filter(&trace.event, variant->text));
	EXPECT_TRACED_RANGE(&trace, 0x1000, 0x20);
	EXPECT_FALSE(is_traced(&trace, NULL, 0x3000));
}

/* Each task has the file at another address, and a CPU's filter is not changed at a switch. */
TEST(cpu_wide_filter_cannot_name_a_file)
{
	struct event event = on_whole_cpu(require_test_tracer(), stay_on_cpu());

	ASSERT_OPEN(&event, NO_GROUP);
	EXPECT_OK(event_set_filter(&event, "filter 0/0x40"));
	EXPECT_ERROR(EOPNOTSUPP, event_set_filter(&event, "filter 0/0x40@/proc/self/exe"));
}

TEST_HARNESS_MAIN
