// SPDX-License-Identifier: GPL-2.0-only
/* What the flags argument of perf_event_open() changes. */
/* ABI: PERF_FLAG_FD_CLOEXEC PERF_FLAG_FD_NO_GROUP */
#include "harness/lib/test.h"

TEST(cloexec_is_set_only_on_request)
{
	struct event with = software_event(PERF_COUNT_SW_DUMMY), without = with;

	with.flags = PERF_FLAG_FD_CLOEXEC;
	without.flags = 0;
	EXPECT_EQ(FD_CLOEXEC, fcntl(ASSERT_OPEN(&with, NO_GROUP), F_GETFD));
	EXPECT_EQ(0, fcntl(ASSERT_OPEN(&without, NO_GROUP), F_GETFD));
}

/* With that flag, group_fd only names the event whose ring PERF_FLAG_FD_OUTPUT would share. */
TEST(no_group_keeps_the_event_out_of_the_group)
{
	struct event leader = software_event(PERF_COUNT_SW_DUMMY), outside = leader,
		     inside = leader;

	leader.attr.read_format = PERF_FORMAT_GROUP;
	ASSERT_OPEN(&leader, NO_GROUP);
	outside.flags |= PERF_FLAG_FD_NO_GROUP;
	ASSERT_OPEN(&outside, leader.fd);
	EXPECT_EQ(1, COUNTS(&leader).nr);
	ASSERT_OPEN(&inside, leader.fd);
	EXPECT_EQ(2, COUNTS(&leader).nr);
}

/* A cgroup is watched one CPU at a time. */
TEST(cgroup_needs_a_cpu)
{
	struct event event = software_event(PERF_COUNT_SW_DUMMY);

	EXPECT_ACCEPTED(event, NO_GROUP);
	event.flags |= PERF_FLAG_PID_CGROUP;
	EXPECT_REFUSED(EINVAL, event, NO_GROUP);
}

TEST_HARNESS_MAIN
