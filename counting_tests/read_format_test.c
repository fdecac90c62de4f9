// SPDX-License-Identifier: GPL-2.0-only
/* read() returns the fields that read_format selects, no more and no fewer, in the ABI's order. */
/* ABI: read_format PERF_FORMAT_ID PERF_FORMAT_GROUP PERF_EVENT_IOC_ID */
#include "harness/lib/test.h"

#define TIMES (PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING)
#define EVERY_FIELD (TIMES | PERF_FORMAT_ID | PERF_FORMAT_LOST)

TABLE_FIXTURE(format, u64 bits; long bytes;);

/* The sizes are for a leader with one sibling. */
VARIANT(format, bare, 0, 8);
VARIANT(format, time_enabled, PERF_FORMAT_TOTAL_TIME_ENABLED, 16);
VARIANT(format, time_running, PERF_FORMAT_TOTAL_TIME_RUNNING, 16);
VARIANT(format, id, PERF_FORMAT_ID, 16);
VARIANT(format, lost, PERF_FORMAT_LOST, 16);
VARIANT(format, all, EVERY_FIELD, 40);
VARIANT(format, group, PERF_FORMAT_GROUP, 24);
VARIANT(format, group_time_enabled, PERF_FORMAT_GROUP | PERF_FORMAT_TOTAL_TIME_ENABLED, 32);
VARIANT(format, group_time_running, PERF_FORMAT_GROUP | PERF_FORMAT_TOTAL_TIME_RUNNING, 32);
VARIANT(format, group_id, PERF_FORMAT_GROUP | PERF_FORMAT_ID, 40);
VARIANT(format, group_lost, PERF_FORMAT_GROUP | PERF_FORMAT_LOST, 40);
VARIANT(format, group_all, PERF_FORMAT_GROUP | EVERY_FIELD, 72);

static void open_pair(struct event pair[2], u64 read_format)
{
	pair[0] = require_workload(WORKLOAD_FAULT);
	pair[0].attr.read_format = read_format;
	pair[1] = enabled(pair[0]);
	ASSERT_OPEN(&pair[0], NO_GROUP);
	ASSERT_OPEN(&pair[1], pair[0].fd);
}

/* The leader counts 7 hits and its sibling 4 of them. */
static void count_pair(struct event pair[2], u64 read_format)
{
	open_pair(pair, read_format);
	ENABLE(&pair[0]);
	ASSERT_OK(workload_run(WORKLOAD_FAULT, 4));
	DISABLE(&pair[1]);
	ASSERT_OK(workload_run(WORKLOAD_FAULT, 3));
	DISABLE(&pair[0]);
	ASSERT_OK(workload_run(WORKLOAD_FAULT, 1));
}

TEST_F(format, fields_hold_their_values)
{
	struct event pair[2];
	struct counts counts;

	count_pair(pair, variant->bits);
	counts = COUNTS(&pair[0]);

	ASSERT_EQ(variant->bits & PERF_FORMAT_GROUP ? 2 : 1, counts.nr);
	for (u64 i = 0; i < counts.nr; i++) {
		EXPECT_EQ(i ? 4 : 7, counts.member[i].value);
		EXPECT_EQ(variant->bits & PERF_FORMAT_ID ? ID(&pair[i]) : 0, counts.member[i].id);
		EXPECT_EQ(0, counts.member[i].lost);
	}
	if (variant->bits & PERF_FORMAT_TOTAL_TIME_ENABLED)
		EXPECT_LT(0, counts.time_enabled);
	if (variant->bits & PERF_FORMAT_TOTAL_TIME_RUNNING)
		EXPECT_LT(0, counts.time_running);
}

TEST_F(format, needs_room_for_all_of_it)
{
	struct event pair[2];
	u64 words[16];

	count_pair(pair, variant->bits);
	EXPECT_EQ(variant->bytes, read(pair[0].fd, words, sizeof(words)));
	EXPECT_EQ(variant->bytes, read(pair[0].fd, words, variant->bytes));
	EXPECT_ERROR(ENOSPC, ERRNO(read(pair[0].fd, words, variant->bytes - 1)));
	/* The refusal leaves the event as it was. */
	EXPECT_COUNT(7, &pair[0]);
}

TEST(sibling_reads_the_whole_group)
{
	struct event pair[2];
	struct counts counts;

	count_pair(pair, PERF_FORMAT_GROUP);
	counts = COUNTS(&pair[1]);
	EXPECT_EQ(2, counts.nr);
	EXPECT_EQ(7, counts.member[0].value);
	EXPECT_EQ(4, counts.member[1].value);
}

TEST(ids_are_distinct)
{
	struct event pair[2];

	open_pair(pair, 0);
	EXPECT_NE(ID(&pair[0]), ID(&pair[1]));
}

TEST_HARNESS_MAIN
