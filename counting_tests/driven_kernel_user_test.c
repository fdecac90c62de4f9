// SPDX-License-Identifier: GPL-2.0-only
/*
 * The kernel can hold a counter itself, as KVM does for each of a guest's.
 *
 * These calls are no part of the ABI. What they must do is taken from their comments in the kernel.
 */
#include <sys/ioctl.h>

#include "harness/lib/test.h"
#include "harness/lib/test_pmu.h"

static int device;

static u64 use(enum test_pmu_call call, u64 value)
{
	struct test_pmu_use request = { call, value };

	ASSERT_OK(ERRNO(ioctl(device, TEST_PMU_IOC_USE, &request)));
	return request.value;
}

static void create_counter(u64 period)
{
	require_test_pmu();
	device = MUST(ERRNO(open("/dev/" TEST_PMU_DEVICE, O_RDWR)));
	use(TEST_PMU_CREATE, period);
}

TEST(pause_stops_it_and_gives_its_count)
{
	create_counter(0);
	STEP(7);
	EXPECT_EQ(7, use(TEST_PMU_PAUSE, false));
	STEP(100);
	use(TEST_PMU_ENABLE, 0);
	STEP(3);
	EXPECT_EQ(7 + 3, use(TEST_PMU_READ, 0));
}

TEST(pause_can_reset_it)
{
	create_counter(0);
	STEP(7);
	EXPECT_EQ(7, use(TEST_PMU_PAUSE, true));
	use(TEST_PMU_ENABLE, 0);
	STEP(3);
	EXPECT_EQ(3, use(TEST_PMU_READ, 0));
}

TEST(handler_runs_once_in_each_period)
{
	create_counter(5);
	STEP(2 * 5 + 4);
	EXPECT_EQ(2, use(TEST_PMU_READ_OVERFLOWS, 0));
	use(TEST_PMU_SET_PERIOD, 3);
	STEP(4 * 3 + 2);
	EXPECT_EQ(2 + 4, use(TEST_PMU_READ_OVERFLOWS, 0));
}

/* The task owns only the events that it opened. */
TEST(prctl_leaves_it_alone)
{
	struct event own = enabled(require_test_counter());

	create_counter(0);
	ASSERT_OPEN(&own, NO_GROUP);
	STEP(7);
	ASSERT_OK(ERRNO(prctl(PR_TASK_PERF_EVENTS_DISABLE)));
	STEP(3);
	EXPECT_COUNT(7, &own);
	EXPECT_EQ(7 + 3, use(TEST_PMU_READ, 0));
}

TEST_HARNESS_MAIN
