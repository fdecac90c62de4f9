// SPDX-License-Identifier: GPL-2.0-only
/* A sibling counts only while both it and its leader are enabled. */
/* ABI: PERF_IOC_FLAG_GROUP */
#include "harness/lib/test.h"

ALL_SOURCES;

static struct event open_group(enum workload workload, struct event *leader, bool sibling_enabled)
{
	struct event sibling = *leader;

	require_copies(workload, 2);
	sibling.attr.disabled = !sibling_enabled;
	ASSERT_OPEN(leader, NO_GROUP);
	ASSERT_OPEN(&sibling, leader->fd);
	return sibling;
}

TEST_F(source, sibling_follows_its_leader)
{
	struct event sibling = open_group(variant->workload, &self->event, true);

	HIT(3);
	ENABLE(&self->event);
	HIT(5);
	DISABLE(&self->event);
	HIT(9);
	EXPECT_COUNT(5, &self->event);
	EXPECT_COUNT(5, &sibling);
}

TEST_F(source, sibling_has_its_own_switch)
{
	struct event sibling = open_group(variant->workload, &self->event, false);

	ENABLE(&self->event);
	HIT(3);
	ENABLE(&sibling);
	HIT(5);
	DISABLE(&sibling);
	HIT(9);
	EXPECT_COUNT(17, &self->event);
	EXPECT_COUNT(5, &sibling);
}

TEST_F(source, group_flag_enables_all)
{
	struct event sibling = open_group(variant->workload, &self->event, false);

	ASSERT_OK(event_ioctl(&sibling, PERF_EVENT_IOC_ENABLE, PERF_IOC_FLAG_GROUP));
	HIT(6);
	EXPECT_COUNT(6, &self->event);
	EXPECT_COUNT(6, &sibling);
}

TEST_F(source, group_flag_disables_all)
{
	struct event sibling = open_group(variant->workload, &self->event, true);

	ENABLE(&self->event);
	HIT(2);
	ASSERT_OK(event_ioctl(&self->event, PERF_EVENT_IOC_DISABLE, PERF_IOC_FLAG_GROUP));
	ENABLE(&self->event);
	HIT(6);
	EXPECT_COUNT(8, &self->event);
	EXPECT_COUNT(2, &sibling);
}

TEST_F(source, only_the_group_flag_resets_all)
{
	struct event sibling = open_group(variant->workload, &self->event, true);

	ENABLE(&self->event);
	HIT(4);
	ASSERT_OK(event_reset(&self->event));
	HIT(1);
	EXPECT_COUNT(1, &self->event);
	EXPECT_COUNT(5, &sibling);
	ASSERT_OK(event_ioctl(&self->event, PERF_EVENT_IOC_RESET, PERF_IOC_FLAG_GROUP));
	EXPECT_COUNT(0, &self->event);
	EXPECT_COUNT(0, &sibling);
}

TEST_F(source, sibling_outlives_its_leader)
{
	struct event sibling = open_group(variant->workload, &self->event, true);

	ENABLE(&self->event);
	HIT(4);
	event_close(&self->event);
	HIT(3);
	EXPECT_COUNT(7, &sibling);
}

TEST_F(source, closed_sibling_leaves_the_group)
{
	struct event sibling;

	self->event.attr.read_format = PERF_FORMAT_GROUP;
	sibling = open_group(variant->workload, &self->event, true);
	ENABLE(&self->event);
	HIT(4);
	EXPECT_EQ(2, COUNTS(&self->event).nr);
	event_close(&sibling);
	HIT(3);
	EXPECT_EQ(1, COUNTS(&self->event).nr);
	EXPECT_COUNT(7, &self->event);
}

TEST_HARNESS_MAIN
