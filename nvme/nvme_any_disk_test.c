// SPDX-License-Identifier: GPL-2.0-only
/* What holds on every controller, however busy. These read only data and advertised logs. */
#include <glob.h>

#include "harness/lib/test.h"
#include "nvme/admin.h"

/* Not FDP's: Identify does not tell whether that is switched on, so asking might fail. */
TABLE_FIXTURE(log, enum log_kind log;);
VARIANT(log, smart, LOG_SMART);
VARIANT(log, endurance, LOG_ENDURANCE);
VARIANT(log, error, LOG_ERROR);
VARIANT(log, zones, LOG_ZONES);

TEST_F(log, advertised_events_read)
{
	bool found = false;

	for_each_disk(disk, require_disks())
	{
		if (!advertises(disk, variant->log))
			continue;
		found = true;
		for_each_item(field, nvme_fields) {
			struct event event;
			u64 before;

			if (FIELD_LOG(field->config) != variant->log)
				continue;
			event = disk_counter(disk, field->name);
			before = raw_value(&event);
			EXPECT_THAT(field->gauge || raw_value(&event) >= before,
				    "nvme%u: %s went back", disk->number, field->name);
			event_close(&event);
		}
	}
	REQUIRE(found, "needs a controller that advertises the %s log",
		log_facts[variant->log].name);
}

/* Others may add to the count, but the device must count ours. */
static void expect_at_least(const char *name, u64 least)
{
	bool found = false;

	for_each_disk(disk, require_disks())
	{
		struct event counter, idle = disk_event(disk, name);
		u64 before;

		if (!disk->block[0] || disk->zoned)
			continue;
		found = true;
		ASSERT_OPEN(&idle, NO_GROUP);
		before = raw_value(&idle);
		counter = disk_counter(disk, name);
		disk_read(disk, BLOCKS_PER_DATA_UNIT, BLOCK);
		DISABLE(&counter);
		EXPECT_BETWEEN(least, raw_value(&idle) - before, COUNT(&counter))
		TH_LOG("on nvme%u", disk->number);
		EXPECT_COUNT(0, &idle);
	}
	REQUIRE(found, "needs a namespace that one controller alone serves");
}

TEST(reads_add_commands)
{
	expect_at_least("smart_host_read_commands", BLOCKS_PER_DATA_UNIT);
}

TEST(reads_add_data_units)
{
	expect_at_least("smart_data_units_read", 1);
}

/* The driver reads the same field for hwmon, which shows it in thousandths of a degree Celsius. */
TEST(temperature_is_that_of_hwmon)
{
	bool found = false;

	for_each_disk(disk, require_disks())
	{
		struct event gauge = disk_counter(disk, "smart_temperature");
		u64 before = COUNT(&gauge), after;
		char pattern[64];
		glob_t files;
		long shown;

		snprintf(pattern, sizeof(pattern), "/sys/class/nvme/nvme%u/hwmon*/temp1_input",
			 disk->number);
		if (glob(pattern, 0, NULL, &files))
			continue;
		found = true;
		ASSERT_OK(file_read_long(files.gl_pathv[0], &shown));
		after = COUNT(&gauge);
		EXPECT_BETWEEN(1000 * (before < after ? before : after),
			       1000 * (before < after ? after : before), shown + 273150);
		globfree(&files);
	}
	REQUIRE(found, "needs the controller's hwmon device: CONFIG_NVME_HWMON");
}

TEST(bare_name_opens_on_every_controller)
{
	struct disks *disks = require_disks();
	struct event_list list = disk_events(disks->list, "smart_power_cycles");

	for_each_disk(disk, disks)
	{
		int copies = 0;

		for (size_t i = 0; i < list.nr; i++) {
			if (list.events[i].event.attr.type == NVME_PMU_TYPE + disk->number) {
				EXPECT_OK(event_list_open_one(&list, i));
				copies++;
			}
		}
		EXPECT_EQ(1, copies);
	}
}

TEST_HARNESS_MAIN
