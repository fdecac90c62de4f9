// SPDX-License-Identifier: GPL-2.0-only
/* Commands that fail: each cause has its errno, and the kernel's target counts each one. */
#include "harness/lib/test.h"
#include "nvme/admin.h"
#include "nvme/scratch.h"

#define RESERVED_LOG 0x6f

/* The first scratch disk that answers a bare request for the log with one of two statuses. */
static void expect_refusal(enum log_kind log, bool zoned, int status, int other_status, int error)
{
	for_each_disk(disk, require_scratch_disks())
	{
		int answer = disk->zoned == zoned ? log_status(disk, log) : 0;

		if (answer != status && answer != other_status)
			continue;
		EXPECT_ACCEPTED(disk_event(disk, "smart_temperature"), NO_GROUP);
		EXPECT_OPEN_RESULT(error, disk_event(disk, log_facts[log].event), NO_GROUP);
		return;
	}
	SKIP(return, "needs a scratch disk that refuses the %s log with the status %#x",
		   log_facts[log].name, status);
}

/* "Invalid field" and "invalid log page". */
TEST(missing_endurance_log_is_unsupported)
{
	expect_refusal(LOG_ENDURANCE, false, 0x2, 0x109, EOPNOTSUPP);
}

TEST(missing_fdp_log_is_unsupported)
{
	expect_refusal(LOG_FDP, false, 0x2, 0x109, EOPNOTSUPP);
}

TEST(changed_zones_without_zones_are_unsupported)
{
	expect_refusal(LOG_ZONES, false, 0x2, 0x109, EOPNOTSUPP);
}

TEST(missing_changed_zones_log_is_unsupported)
{
	expect_refusal(LOG_ZONES, true, 0x2, 0x109, EOPNOTSUPP);
}

TEST(fdp_that_is_switched_off_says_so)
{
	expect_refusal(LOG_FDP, false, STATUS_FDP_DISABLED, STATUS_FDP_DISABLED, ESHUTDOWN);
}

/* Hardware may choose which errors it logs. The source for this is the target's code. */
TEST(each_failed_command_adds_an_error)
{
	struct disk *disk = require_scratch(DISK_LOOP);
	struct event errors = disk_counter(disk, "error_count");
	struct event entries = disk_counter(disk, "smart_num_err_log_entries");

	for (u64 failed = 1; failed <= 3; failed++) {
		ASSERT_NE(0, log_id_status(disk, RESERVED_LOG));
		ASSERT_EQ(0, log_status(disk, LOG_SMART));
		EXPECT_COUNT(failed, &errors);
		EXPECT_COUNT(failed, &entries);
	}
}

TEST(looking_for_a_zoned_namespace_adds_no_error)
{
	struct disk *disk = require_scratch(DISK_LOOP);
	struct event errors = disk_counter(disk, "error_count");

	REQUIRE(!disk->zoned, "needs a loop target without zones");
	EXPECT_REFUSED(EOPNOTSUPP, disk_event(disk, "zns_nrzid"), NO_GROUP);
	EXPECT_COUNT(0, &errors);
}

TEST_HARNESS_MAIN
