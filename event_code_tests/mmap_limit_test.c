// SPDX-License-Identifier: GPL-2.0-only
/*
 * Rings cannot be paged out. A user gets kernel.perf_event_mlock_kb for each CPU; what exceeds that
 * shows as VmPin and must fit RLIMIT_MEMLOCK. Unmapping gives both back.
 */
#include "event_code_tests/locked_memory.h"
#include "harness/lib/test.h"

static void become_limited_user(size_t pages, u64 keep)
{
	REQUIRE(kernel_sysctl("perf_event_paranoid") >= 0, "needs kernel.perf_event_paranoid >= 0");
	REQUIRE(ring_allowance() >= 3, "needs a larger kernel.perf_event_mlock_kb");
	become_new_user(pages, keep);
}

TEST(allowance_is_exact)
{
	struct ring ring;

	become_limited_user(0, 0);
	use_ring_pages(ring_allowance());
	EXPECT_EQ(0, pinned_pages());
	EXPECT_ERROR(EPERM, map_new_ring(&ring, 0));
}

TEST(allowance_is_given_back)
{
	struct ring ring;

	become_limited_user(0, 0);
	ASSERT_OK(map_new_ring(&ring, 2));
	use_ring_pages(ring_allowance() - 3);
	ring_unmap(&ring);
	use_ring_pages(3);
	EXPECT_ERROR(EPERM, map_new_ring(&ring, 0));
}

TEST(excess_is_pinned_up_to_the_rlimit)
{
	struct ring ring;

	become_limited_user(4, 0);
	use_ring_pages(ring_allowance() - 1);
	ASSERT_OK(map_new_ring(&ring, 4));
	EXPECT_EQ(4, pinned_pages());
	EXPECT_ERROR(EPERM, map_new_ring(&ring, 0));
	EXPECT_EQ(4, pinned_pages());
}

TEST(ring_on_both_accounts_is_given_back_to_both)
{
	struct ring ring;

	become_limited_user(2, 0);
	use_ring_pages(ring_allowance() - 1);
	ASSERT_OK(map_new_ring(&ring, 2));
	ring_unmap(&ring);
	EXPECT_EQ(0, pinned_pages());
	use_ring_pages(1);
	EXPECT_EQ(0, pinned_pages());
	use_ring_pages(1);
	EXPECT_EQ(1, pinned_pages());
}

TEST(ring_that_was_mapped_twice_is_given_back)
{
	struct event event = software_event(PERF_COUNT_SW_DUMMY);
	struct ring first, second;

	become_limited_user(4, 0);
	ASSERT_RECORDING(&event, &first, 2);
	ASSERT_OK(ring_map(&second, &event, 2, RING_CONSUME));
	ring_unmap(&first);
	ring_unmap(&second);
	use_ring_pages(ring_allowance());
	/* The second mapping had a control page and two of data. */
	EXPECT_EQ_OR_DEFECT(0, pinned_pages(), DEFECT_SECOND_MAPPING_CHARGE, 3);
}

static int map_a_page(void *unused)
{
	struct ring ring;

	return map_new_ring(&ring, 0);
}

TEST(allowance_is_shared_by_the_users_processes)
{
	struct child child;

	become_limited_user(0, 0);
	use_ring_pages(ring_allowance() - 1);
	ASSERT_OK(child_fork(&child));
	EXPECT_OK(child_call(&child, map_a_page, NULL, 0));
	EXPECT_ERROR(EPERM, map_a_page(NULL));
	ASSERT_OK(child_finish(&child));
	EXPECT_OK(map_a_page(NULL));
}

TEST(cap_ipc_lock_lifts_the_limit)
{
	REQUIRE_CAPABILITY(CAP_IPC_LOCK);
	become_limited_user(0, 1ULL << CAP_IPC_LOCK);
	use_ring_pages(ring_allowance() + 3);
	EXPECT_EQ(3, pinned_pages());
}

TEST_HARNESS_MAIN
