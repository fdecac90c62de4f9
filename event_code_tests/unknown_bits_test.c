// SPDX-License-Identifier: GPL-2.0-only
/* A bit or a number that means nothing yet is refused, so that it can be given a meaning later. */
/* ABI refusal: type config sample_type read_format */
#include "harness/lib/test.h"

/* The control. Each case then sets a bit at the far end of a field, the last to get a meaning. */
static struct event accepted_dummy(void)
{
	struct event event = software_event(PERF_COUNT_SW_DUMMY);

	EXPECT_ACCEPTED(event, NO_GROUP);
	return event;
}

TEST(attr_flag)
{
	struct event event = accepted_dummy();

	event.newer.reserved_flags = 1 << 23;
	EXPECT_REFUSED(EINVAL, event, NO_GROUP);
}

TEST(reserved_field)
{
	struct event event = accepted_dummy();

	event.attr.__reserved_2 = 1;
	EXPECT_REFUSED(EINVAL, event, NO_GROUP);
}

TEST(aux_action)
{
	struct event event = accepted_dummy();

	/* Its flags are bit-fields, which start at either end, as the byte order has it. */
	event.newer.aux_action = 1U << 15;
	EXPECT_REFUSED(EINVAL, event, NO_GROUP);
}

TEST(sample_type)
{
	struct event event = accepted_dummy();

	event.attr.sample_type = 1ULL << 62;
	EXPECT_REFUSED(EINVAL, event, NO_GROUP);
}

TEST(read_format)
{
	struct event event = accepted_dummy();

	event.attr.read_format = 1ULL << 62;
	EXPECT_REFUSED(EINVAL, event, NO_GROUP);
}

TEST(open_flag)
{
	struct event event = accepted_dummy();

	event.flags |= 1UL << 30;
	EXPECT_REFUSED(EINVAL, event, NO_GROUP);
}

/* ENOENT tells a tool that no PMU knows the event, and that another may be worth a try. */
TEST(pmu_type)
{
	struct event event = accepted_dummy();

	event.attr.type = INT_MAX;
	EXPECT_REFUSED(ENOENT, event, NO_GROUP);
}

TEST(software_config)
{
	struct event event = accepted_dummy();

	event.attr.config = 0xffff;
	EXPECT_REFUSED(ENOENT, event, NO_GROUP);
}

TEST_HARNESS_MAIN
