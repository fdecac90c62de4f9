// SPDX-License-Identifier: GPL-2.0-only
/*
 * An AUX area is charged like a ring: to the user's perf_event_mlock_kb, and beyond that to VmPin.
 *
 * It has no control page of its own, and it is given back when it is unmapped, while its ring stays.
 */
#include "event_code_tests/locked_memory.h"
#include "harness/lib/test.h"
#include "harness/lib/test_pmu.h"
#include "pmu/aux.h"

#define AREA_PAGES 4
#define RING_PAGES (1 + 1) /* with its control page */

FIXTURE(limited)
{
	struct event event;
	struct ring ring;
	struct aux_area area;
};

/* One page of the allowance is left, and RLIMIT_MEMLOCK has room for just the rest of the area. */
FIXTURE_SETUP(limited)
{
	self->event = require_test_event(TEST_PMU_TRACE);
	REQUIRE(kernel_sysctl("perf_event_paranoid") >= 0, "needs kernel.perf_event_paranoid >= 0");
	REQUIRE(ring_allowance() > RING_PAGES, "needs a larger kernel.perf_event_mlock_kb");
	become_new_user(AREA_PAGES - 1, 0);
	ASSERT_RECORDING(&self->event, &self->ring, RING_PAGES - 1);
	use_ring_pages(ring_allowance() - RING_PAGES - 1);
}

FIXTURE_TEARDOWN(limited)
{
}

static int map_area(FIXTURE_DATA(limited) * self, size_t pages)
{
	return aux_map(&self->area, &self->ring, &self->event, pages, RING_CONSUME);
}

TEST_F(limited, excess_is_pinned_up_to_the_rlimit)
{
	EXPECT_ERROR(EPERM, map_area(self, 2 * AREA_PAGES));
	EXPECT_OK(map_area(self, AREA_PAGES));
	EXPECT_EQ(AREA_PAGES - 1, pinned_pages());
}

TEST_F(limited, area_is_given_back_to_both_accounts)
{
	ASSERT_OK(map_area(self, AREA_PAGES));
	aux_unmap(&self->area);
	EXPECT_EQ(0, pinned_pages());
	use_ring_pages(1);
	EXPECT_EQ(0, pinned_pages());
	use_ring_pages(1);
	EXPECT_EQ(1, pinned_pages());
}

TEST_HARNESS_MAIN
