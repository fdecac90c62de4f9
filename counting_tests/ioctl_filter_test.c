// SPDX-License-Identifier: GPL-2.0-only
/* A tracepoint event with a filter sees only the hits whose fields match. Hit i passes i as "pid". */
/* ABI: PERF_EVENT_IOC_SET_FILTER */
#include "harness/lib/test.h"

SOURCE_FIXTURE;
SOURCE(syscall, SYSCALL);

static u64 count_of_ten(const struct event *event)
{
	ASSERT_OK(event_reset(event));
	hit_while_enabled(event, WORKLOAD_SYSCALL, 10);
	return COUNT(event);
}

TEST_F(source, counts_what_matches)
{
	ASSERT_OPEN(&self->event, NO_GROUP);
	EXPECT_EQ(10, count_of_ten(&self->event));
	ASSERT_OK(event_set_filter(&self->event, "pid > 6 || pid == 2"));
	EXPECT_EQ(4, count_of_ten(&self->event));
}

TEST_F(source, samples_what_matches)
{
	struct event event = sampling(self->event, PERF_SAMPLE_RAW);
	struct ring ring;
	size_t offset;
	u64 argument;

	ASSERT_EQ(sizeof(argument), tracepoint_field(WORKLOAD_TRACEPOINT, "pid", &offset));
	ASSERT_RECORDING(&event, &ring, 1);
	ASSERT_OK(event_set_filter(&event, "pid == 7"));
	EXPECT_EQ(1, count_of_ten(&event));
	memcpy(&argument, NEXT_SAMPLE(&ring).raw.data + offset, sizeof(argument));
	EXPECT_EQ(7, argument);
	EXPECT_NO_RECORD(&ring);
}

TEST_F(source, each_event_has_its_own)
{
	struct event sibling = enabled(self->event);

	ASSERT_OPEN(&self->event, NO_GROUP);
	ASSERT_OPEN(&sibling, self->event.fd);
	ASSERT_OK(event_set_filter(&self->event, "pid < 2"));
	ASSERT_OK(event_set_filter(&sibling, "pid < 5"));
	EXPECT_EQ(2, count_of_ten(&self->event));
	EXPECT_COUNT(5, &sibling);
}

TEST_F(source, holds_for_older_and_newer_children)
{
	struct event event = enabled(inherited(self->event));
	struct child older, newer;

	ASSERT_OPEN(&event, NO_GROUP);
	ASSERT_OK(child_fork(&older));
	ASSERT_OK(event_set_filter(&event, "pid < 3"));
	ASSERT_OK(child_fork(&newer));
	CHILD_HIT(&older, 10);
	CHILD_HIT(&newer, 10);
	EXPECT_COUNT(6, &event);
}

TEST_F(source, cannot_be_replaced)
{
	ASSERT_OPEN(&self->event, NO_GROUP);
	ASSERT_OK(event_set_filter(&self->event, "pid < 3"));
	EXPECT_ERROR(EEXIST, event_set_filter(&self->event, "pid < 4"));
	EXPECT_EQ(3, count_of_ten(&self->event));
}

TEST_F(source, bad_one_changes_nothing)
{
	ASSERT_OPEN(&self->event, NO_GROUP);
	EXPECT_ERROR(EINVAL, event_set_filter(&self->event, "pid <"));
	EXPECT_ERROR(EINVAL, event_set_filter(&self->event, "no_such_field < 3"));
	EXPECT_EQ(10, count_of_ten(&self->event));
	EXPECT_OK(event_set_filter(&self->event, "pid < 3"));
}

TEST_F(source, fits_a_page)
{
	size_t page = getpagesize();
	char *filter = shared_memory(page + 1);

	snprintf(filter, page + 1, "%*s", (int)page, "pid < 3");
	ASSERT_OPEN(&self->event, NO_GROUP);
	EXPECT_ERROR(EINVAL, event_set_filter(&self->event, filter));
	EXPECT_OK(event_set_filter(&self->event, filter + 1));
}

TEST_HARNESS_MAIN
