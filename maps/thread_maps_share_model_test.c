// SPDX-License-Identifier: GPL-2.0-only
/* The threads of a process share one set of maps, which lives as long as any of them is held. */
#include "harness/lib/test.h"
#include "maps/machine.h"

TEST(threads_share_counted_maps)
{
	struct thread *first[4], *other, *other_leader;
	struct maps *maps, *other_maps;
	struct machine machine = {};

	for (pid_t tid = 0; tid < 4; tid++) {
		first[tid] = machine_findnew_thread(&machine, 0, tid);
		ASSERT_NE(NULL, first[tid]);
	}
	other = machine_findnew_thread(&machine, 4, 5);
	ASSERT_NE(NULL, other);

	maps = first[0]->maps;
	for_each_item(thread, first)
		EXPECT_EQ(maps, (*thread)->maps);
	EXPECT_EQ(4, maps->refs);

	other_leader = machine_find_thread(&machine, 4, 4);
	ASSERT_NE(NULL, other_leader);
	other_maps = other->maps;
	EXPECT_NE(maps, other_maps);
	EXPECT_EQ(other_maps, other_leader->maps);
	EXPECT_EQ(2, other_maps->refs);

	EXPECT_EQ(6, machine.nr_threads);
	for_each_item(thread, first)
		machine_remove_thread(&machine, *thread);
	machine_remove_thread(&machine, other);
	machine_remove_thread(&machine, other_leader);
	EXPECT_EQ(0, machine.nr_threads);
	EXPECT_EQ(4, maps->refs);
	EXPECT_EQ(2, other_maps->refs);

	for (int left = 3; left; left--) {
		thread_put(first[3 - left]);
		EXPECT_EQ(left, maps->refs);
	}
	thread_put(other_leader);
	EXPECT_EQ(1, other_maps->refs);

	/* Held here, the maps show that each last thread lets go. A leak checker sees them freed. */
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
