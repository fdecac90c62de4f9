// SPDX-License-Identifier: GPL-2.0-only
/*
 * Reading an event that runs gives its count as of now.
 *
 * A software event is always up to date. A counter's steps are in its register until the core asks
 * the driver for them: for each member of a group, and on the CPU where the event runs.
 */
/* ABI: PERF_FORMAT_GROUP PERF_SAMPLE_READ */
#include "harness/lib/test.h"
#include "harness/lib/recording.h"
#include "harness/lib/test_pmu.h"

RUN_ALONE;

#define SIZE 3

/* A CPU's own events are never scheduled out, which would bring them up to date too. */
static struct event cpu_wide_group_member(void)
{
	struct event event = on_whole_cpu(enabled(require_test_counter()), stay_on_cpu());

	event.attr.read_format = PERF_FORMAT_GROUP;
	return event;
}

static void expect_all(u64 expected, struct counts counts)
{
	ASSERT_EQ(SIZE, counts.nr);
	for (int i = 0; i < SIZE; i++)
		EXPECT_EQ(expected, counts.member[i].value);
}

TEST(group_read_asks_for_every_member)
{
	struct event group[SIZE];

	open_as_group(group, SIZE, cpu_wide_group_member());
	STEP(7);
	expect_all(7, COUNTS(&group[0]));
}

TEST(read_from_another_cpu_asks_the_events_cpu)
{
	struct event group[SIZE];
	int cpus[2];

	require_test_pmu();
	require_cpus(cpus, 2);
	ASSERT_OK(cpu_pin(cpus[0]));
	open_as_group(group, SIZE, cpu_wide_group_member());
	STEP(7);
	ASSERT_OK(cpu_pin(cpus[1]));
	expect_all(7, COUNTS(&group[0]));
}

/* The one in the middle samples, so that both the leader and a sibling are behind. */
TEST(sample_asks_for_every_member)
{
	struct event leader = cpu_wide_group_member(), last = leader;
	struct event sampler = sampling_its_count(leader, 7);
	struct ring ring;

	ASSERT_OPEN(&leader, NO_GROUP);
	ASSERT_OPEN(&sampler, leader.fd);
	ASSERT_OPEN(&last, leader.fd);
	ASSERT_OK(ring_map(&ring, &sampler, 1, RING_CONSUME));
	STEP(7 + 2);
	expect_all(7, NEXT_SAMPLE(&ring).read);
}

TEST_HARNESS_MAIN
