// SPDX-License-Identifier: GPL-2.0-only
/* Choosing a core PMU, from a mock sysfs. Its twin is counting_tests/hardware_migration_test. */
#include "harness/lib/hardware.h"
#include "harness/mock/sysfs.h"
#include "harness/lib/test.h"

TEST(an_event_names_its_own_kind_of_core)
{
	struct event event;

	mock_sysfs_begin();
	mock_pmu("cpu_atom",
		 "type=10 cpus=4-7 format/event=config:0-7 events/cpu-cycles=event=0x3c");
	mock_pmu("armv8_cortex_a53",
		 "type=11 cpus=0-3 format/event=config:0-15 events/inst_retired=event=0x8");

	ASSERT_OK(counter_event(pmus_core(machine_pmus(), 5), CYCLES, &event));
	EXPECT_EQ(10, event.attr.type);
	EXPECT_EQ(0x3c, event.attr.config);
	ASSERT_OK(counter_event(pmus_core(machine_pmus(), 0), INSTRUCTIONS, &event));
	EXPECT_EQ(11, event.attr.type);
	EXPECT_EQ(0x8, event.attr.config);
	EXPECT_ERROR(ENOENT, counter_event(pmus_core(machine_pmus(), 0), CYCLES, &event));
}

TEST(a_driver_without_names_gets_the_generic_event)
{
	struct event event;

	mock_sysfs_begin();
	mock_pmu("cpu", "type=4 format/event=config:0-47");

	ASSERT_OK(counter_event(pmus_core(machine_pmus(), 0), INSTRUCTIONS, &event));
	EXPECT_EQ(PERF_TYPE_HARDWARE, event.attr.type);
	EXPECT_EQ(PERF_COUNT_HW_INSTRUCTIONS, event.attr.config);
}

TEST(a_task_cannot_drift_to_another_kind)
{
	struct cpus allowed, now;
	char files[64];
	int cpus[2];

	require_cpus(cpus, 2);
	mock_sysfs_begin();
	snprintf(files, sizeof(files), "type=4 cpus=%d", cpus[0]);
	mock_pmu("cpu_core", files);
	snprintf(files, sizeof(files), "type=10 cpus=%d", cpus[1]);
	mock_pmu("cpu_atom", files);
	ASSERT_OK(cpus_allowed(&allowed));

	ASSERT_TRUE(stay_on_cpu_of(pmus_find(machine_pmus(), "cpu_atom"), &allowed));
	ASSERT_OK(cpus_allowed(&now));
	EXPECT_EQ(1, cpus_count(&now));
	EXPECT_TRUE(cpus_has(&now, cpus[1]));
	EXPECT_FALSE(stay_on_cpu_of(pmus_find(machine_pmus(), "cpu_core"), &now));
}

TEST_HARNESS_MAIN
