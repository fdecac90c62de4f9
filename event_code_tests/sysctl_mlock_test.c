// SPDX-License-Identifier: GPL-2.0-only
/*
 * Lowering kernel.perf_event_mlock_kb takes nothing back. Rings that the old allowance paid for
 * stay paid for, and a new one is charged to RLIMIT_MEMLOCK with its own pages alone.
 */
#include "event_code_tests/locked_memory.h"
#include "harness/lib/test.h"

RUN_ALONE;

#define OLD_PAGES 8
#define NEW_DATA_PAGES 2

TEST(lowering_it_charges_only_new_rings)
{
	struct ring ring;

	require_own_machine();
	set_kernel_sysctl("perf_event_mlock_kb", OLD_PAGES * getpagesize() / 1024);
	/* The real user pays for rings, and the effective one may write the sysctl. */
	become_new_user(OLD_PAGES + 1 + NEW_DATA_PAGES, 1ULL << CAP_SETUID);
	use_ring_pages(OLD_PAGES);
	EXPECT_EQ(0, pinned_pages());
	ASSERT_OK(ERRNO(seteuid(0)));
	ASSERT_OK(file_write("/proc/sys/kernel/perf_event_mlock_kb", "0"));
	ASSERT_OK(map_new_ring(&ring, NEW_DATA_PAGES));
	EXPECT_EQ_OR_DEFECT(1 + NEW_DATA_PAGES, pinned_pages(), DEFECT_LOWERED_MLOCK_LIMIT,
			    OLD_PAGES + 1 + NEW_DATA_PAGES);
}

TEST_HARNESS_MAIN
