// SPDX-License-Identifier: GPL-2.0-only
/*
 * Each event's raw value is the one that nvme-cli shows, on each scratch disk that serves the log.
 * nvme-cli does not set the retain flag, so other disks are left alone.
 */
#include "harness/lib/test.h"
#include "nvme/admin.h"
#include "nvme/scratch.h"

ALL_LOGS;

static char json[16384];

/* Returns the shell's status. */
static int run_cli(const struct disk *disk, enum log_kind log)
{
	static const char *const commands[NR_LOGS] = {
		[LOG_SMART] = "smart-log --namespace-id",
		[LOG_ENDURANCE] = "endurance-log --group-id",
		[LOG_FDP] = "fdp stats --endgrp-id",
		[LOG_ERROR] = "error-log --log-entries",
		[LOG_ZONES] = "zns changed-zone-list --rae --namespace-id",
	};
	u32 argument = log == LOG_SMART ? ~0U :
		       log == LOG_ERROR ? 1 :
		       log == LOG_ZONES ? disk->nsid :
					  endurance_group(disk);
	char command[128];
	FILE *output;

	snprintf(command, sizeof(command), "LC_ALL=C nvme %s=%u -o json /dev/nvme%u 2>&1",
		 commands[log], argument, disk->number);
	output = popen(command, "r"); /* NOLINT(cert-env33-c): the command holds no outside text */
	ASSERT_NE(NULL, output);
	json[fread(json, 1, sizeof(json) - 1, output)] = '\0';
	return pclose(output);
}

static u64 shown(const char *event)
{
	const char *key = !strcmp(event, "error_count")		 ? event :
			  !strcmp(event, "smart_ctrl_busy_time") ? "controller_busy_time" :
			  !strcmp(event, "smart_crit_comp_time") ? "critical_comp_time" :
								   strchr(event, '_') + 1;
	char quoted[64], *at, *end;
	u64 value;

	snprintf(quoted, sizeof(quoted), "\"%s\"", key);
	at = strstr(json, quoted);
	ASSERT_THAT(at, "nvme-cli shows no %s in: %s", quoted, json);
	at += strlen(quoted);
	at += strspn(at, ": \"");
	value = strtoull(at, &end, 10);
	ASSERT_THAT(end != at, "%s is no number in: %s", quoted, json);
	return value;
}

static void read_log(const struct disk *disk, enum log_kind log, u64 *values)
{
	for_each_item(field, nvme_fields) {
		struct event event;

		if (FIELD_LOG(field->config) != log)
			continue;
		event = disk_event(disk, field->name);
		ASSERT_OPEN(&event, NO_GROUP);
		values[field - nvme_fields] = raw_value(&event);
		event_close(&event);
	}
}

/* Time and temperature move even on an idle disk, so there is a reading on either side. */
static void compare(const struct disk *disk, enum log_kind log)
{
	u64 before[25] = {}, after[25] = {};
	int status;

	read_log(disk, log, before);
	status = run_cli(disk, log);
	ASSERT_THAT(!status, "nvme-cli failed on nvme%u: %s", disk->number, json);
	read_log(disk, log, after);
	for (size_t i = 0; i < 25; i++) {
		bool rose = before[i] < after[i];

		if (FIELD_LOG(nvme_fields[i].config) == log) {
			EXPECT_BETWEEN(rose ? before[i] : after[i], rose ? after[i] : before[i],
				       shown(nvme_fields[i].name))
			TH_LOG("%s on nvme%u", nvme_fields[i].name, disk->number);
		}
	}
}

TEST_F(log, agrees_with_nvme_cli)
{
	require_log(variant->log);
	/* NOLINTNEXTLINE(cert-env33-c) */
	REQUIRE(!system("command -v nvme >/dev/null"), "needs nvme-cli");
	for_each_disk(disk, require_scratch_disks())
	{
		/* So that the fields are not all 0. */
		if (disk->block[0] && !disk->zoned) {
			disk_read(disk, 7, 1 << 18);
			disk_write(disk, 3, 1 << 18);
		}
		if (!log_status(disk, variant->log))
			compare(disk, variant->log);
	}
}

TEST_HARNESS_MAIN
