// SPDX-License-Identifier: GPL-2.0-only
/*
 * Each event's raw value is the one that nvme-cli shows, on each scratch disk that serves the log.
 * nvme-cli does not set the retain flag, so other disks are left alone.
 */
#include "harness/lib/test.h"
#include "nvme/support/admin.h"
#include "nvme/support/io.h"
#include "nvme/support/scratch.h"
#include "nvme/support/span.h"

RUN_ALONE;

ALL_LOGS;

#define NR_FIELDS ARRAY_SIZE(nvme_fields)
/* The SMART log holds the temperature, which wavers. */
#define SMART_READINGS 4

static char json[16384];

/* The value of the option that ends the log's command in run_cli(). */
static u32 cli_argument(const struct disk *disk, enum log_kind log)
{
	switch (log) {
	case LOG_SMART:
		return ~0U; /* all namespaces */
	case LOG_ERROR:
		return 1; /* the newest entry */
	case LOG_ZONES:
		return disk->nsid;
	default:
		return endurance_group(disk);
	}
}

/* Fills json[], and returns the shell's status. */
static int run_cli(const struct disk *disk, enum log_kind log)
{
	static const char *const commands[NR_LOGS] = {
		[LOG_SMART] = "smart-log --namespace-id",
		[LOG_ENDURANCE] = "endurance-log --group-id",
		[LOG_FDP] = "fdp stats --endgrp-id",
		[LOG_ERROR] = "error-log --log-entries",
		[LOG_ZONES] = "zns changed-zone-list --rae --namespace-id",
	};
	char command[128];
	FILE *output;

	snprintf(command, sizeof(command), "LC_ALL=C nvme %s=%u -o json /dev/nvme%u 2>&1",
		 commands[log], cli_argument(disk, log), disk->number);
	output = popen(command, "r"); /* NOLINT(cert-env33-c): the command holds no outside text */
	MUST_HOLD(output, "cannot run nvme-cli: %s", errno_name(errno));
	json[fread(json, 1, sizeof(json) - 1, output)] = '\0';
	return pclose(output);
}

/* Most keys are the event's name without that of its log. */
static const char *json_key(const char *event)
{
	if (!strcmp(event, "error_count"))
		return event;
	if (!strcmp(event, "smart_ctrl_busy_time"))
		return "controller_busy_time";
	if (!strcmp(event, "smart_crit_comp_time"))
		return "critical_comp_time";
	return strchr(event, '_') + 1;
}

/* nvme-cli prints a field of 128 bits as a string. */
static u64 json_value(const char *event)
{
	char quoted[64], *at, *end;
	u64 value;

	snprintf(quoted, sizeof(quoted), "\"%s\"", json_key(event));
	at = strstr(json, quoted);
	MUST_HOLD(at, "nvme-cli shows no %s in: %s", quoted, json);
	at += strlen(quoted);
	at += strspn(at, ": \"");
	value = strtoull(at, &end, 10);
	MUST_HOLD(end != at, "%s is no number in: %s", quoted, json);
	return value;
}

static void read_by_library(const struct disk *disk, enum log_kind log, struct span *spans)
{
	for_each_item(field, nvme_fields) {
		struct event event;

		if (FIELD_LOG(field->config) != log)
			continue;
		event = disk_event(disk, field->name);
		ASSERT_OPEN(&event, NO_GROUP);
		span_add(&spans[field - nvme_fields], raw_value(&event));
		event_close(&event);
	}
}

static void read_by_cli(const struct disk *disk, enum log_kind log, struct span *spans)
{
	int status = run_cli(disk, log);

	MUST_HOLD(!status, "nvme-cli failed on nvme%u: %s", disk->number, json);
	for_each_item(field, nvme_fields) {
		if (FIELD_LOG(field->config) == log)
			span_add(&spans[field - nvme_fields], json_value(field->name));
	}
}

/* Times move even on an idle disk, so the library reads on either side of nvme-cli. */
static void expect_agreement(const struct disk *disk, enum log_kind log)
{
	struct span ours[NR_FIELDS] = {}, cli[NR_FIELDS] = {};

	read_by_library(disk, log, ours);
	for (int i = 0; i < (log == LOG_SMART ? SMART_READINGS : 1); i++) {
		read_by_cli(disk, log, cli);
		read_by_library(disk, log, ours);
	}
	for (size_t i = 0; i < NR_FIELDS; i++) {
		if (FIELD_LOG(nvme_fields[i].config) == log)
			EXPECT_THAT(spans_meet(ours[i], cli[i]),
				    "%s on nvme%u: %llu to %llu, but nvme-cli has %llu to %llu",
				    nvme_fields[i].name, disk->number, ours[i].low, ours[i].high,
				    cli[i].low, cli[i].high);
	}
}

TEST_F(log, agrees_with_nvme_cli)
{
	require_log(variant->log);
	/* NOLINTNEXTLINE(cert-env33-c) */
	REQUIRE(!system("command -v nvme >/dev/null"), "needs nvme-cli");
	for_each_disk(disk, require_scratch_disks()) {
		/* So that no two of the fields that count I/O are equal. */
		if (disk->block[0] && !disk->zoned) {
			disk_read(disk, 7, 64 * BLOCK);
			disk_write(disk, 3, 64 * BLOCK);
		}
		if (!log_status(disk, variant->log))
			expect_agreement(disk, variant->log);
	}
}

TEST_HARNESS_MAIN
