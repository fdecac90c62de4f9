// SPDX-License-Identifier: GPL-2.0-only
/*
 * The threads of a process share one set of maps, which lives as long as any of them is held.
 *
 * The scenario is that of the kernel's tools/perf/tests/thread-maps-share.c: process 0 has the
 * threads 0 to 3, and process 4 has 4 and 5.
 */
#include "harness/lib/test.h"
#include "maps/thread_table.h"

TEST(threads_share_counted_maps)
{
	struct thread *first[4], *other, *other_leader;
	struct maps *maps, *other_maps;
	struct thread_table threads = {};

	for (pid_t tid = 0; tid < 4; tid++) {
		first[tid] = thread_table_findnew(&threads, 0, tid);
		ASSERT_NE(NULL, first[tid]);
	}
	other = thread_table_findnew(&threads, 4, 5);
	ASSERT_NE(NULL, other);

	maps = first[0]->maps;
	for_each_item(thread, first)
		EXPECT_EQ(maps, (*thread)->maps);
	EXPECT_EQ(4, maps->refs);

	/* Thread 5 brought its leader with it. */
	other_leader = thread_table_find(&threads, 4, 4);
	ASSERT_NE(NULL, other_leader);
	other_maps = other->maps;
	EXPECT_NE(maps, other_maps);
	EXPECT_EQ(other_maps, other_leader->maps);
	EXPECT_EQ(2, other_maps->refs);

	/* The case still holds each thread, so leaving the table frees nothing. */
	EXPECT_EQ(6, threads.nr_threads);
	for_each_item(thread, first)
		thread_table_remove(&threads, *thread);
	thread_table_remove(&threads, other);
	thread_table_remove(&threads, other_leader);
	EXPECT_EQ(0, threads.nr_threads);
	EXPECT_EQ(4, maps->refs);
	EXPECT_EQ(2, other_maps->refs);

	for (int left = 3; left; left--) {
		thread_put(first[3 - left]);
		EXPECT_EQ(left, maps->refs);
	}
	thread_put(other_leader);
	EXPECT_EQ(1, other_maps->refs);

	/*
	 * Held here, the maps show that each last thread lets go. A leak checker sees them freed.
	 */
	maps_get(maps);
	maps_get(other_maps);
	thread_put(first[3]);
	thread_put(other);
	EXPECT_EQ(1, maps->refs);
	EXPECT_EQ(1, other_maps->refs);
	maps_put(maps);
	maps_put(other_maps);
	EXPECT_NO_LEAK();
}

TEST_HARNESS_MAIN
