// SPDX-License-Identifier: GPL-2.0-only
#include <endian.h>
#include <fcntl.h>
#include <linux/nvme_ioctl.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "harness/require.h"
#include "nvme/admin.h"
#include "nvme/scratch.h"

#define IDENTIFY 0x06
#define RETAIN (1 << 15)

const struct log_facts log_facts[NR_LOGS] = {
	[LOG_SMART] = { 0x02, "SMART", "smart_power_cycles" },
	[LOG_ENDURANCE] = { 0x09, "endurance", "endurance_percent_used" },
	[LOG_FDP] = { 0x22, "FDP statistics", "fdp_hbmw" },
	[LOG_ERROR] = { 0x01, "error", "error_count" },
	[LOG_ZONES] = { 0xbf, "changed-zones", "zns_nrzid" },
};

static u32 page[1024];

static int send_command(const struct disk *disk, struct nvme_admin_cmd command)
{
	char path[32];
	int fd, status;

	snprintf(path, sizeof(path), "/dev/nvme%u", disk->number);
	fd = MUST(ERRNO(open(path, O_RDONLY | O_CLOEXEC)));
	command.addr = (uintptr_t)page;
	status = MUST(ERRNO(ioctl(fd, NVME_IOCTL_ADMIN_CMD, &command)));
	close(fd);
	return status & 0x7ff;
}

/* The word at byte @offset of Identify: the namespace's, or for 0 the controller's. */
static u32 identify(const struct disk *disk, u32 nsid, size_t offset)
{
	int status = send_command(disk, (struct nvme_admin_cmd){ IDENTIFY, .nsid = nsid,
								 .data_len = sizeof(page),
								 .cdw10 = !nsid });

	ASSERT_THAT(!status, "nvme%u: Identify gives the status %#x", disk->number, status);
	return le32toh(page[offset / 4]);
}

bool advertises(const struct disk *disk, enum log_kind log)
{
	const size_t oaes = 92, ctratt = 96;

	switch (log) {
	case LOG_ENDURANCE:
		return identify(disk, 0, ctratt) & 1 << 4;
	case LOG_FDP:
		return identify(disk, 0, ctratt) & 1 << 19;
	case LOG_ZONES:
		return disk->zoned && (identify(disk, 0, oaes) & 1 << 27);
	default:
		return true;
	}
}

u16 endurance_group(const struct disk *disk)
{
	return (disk->nsid ? identify(disk, disk->nsid, 100) >> 16 : 0) ?: 1;
}

static int get_log(const struct disk *disk, u8 id, u32 size, struct nvme_admin_cmd command)
{
	ASSERT_THAT(disk->scratch, "nvme%u is no scratch disk", disk->number);
	command.opcode = GET_LOG_PAGE;
	command.data_len = size;
	command.cdw10 = (size / 4 - 1) << 16 | RETAIN | id;
	return send_command(disk, command);
}

int log_id_status(const struct disk *disk, u8 id)
{
	return get_log(disk, id, 512, (struct nvme_admin_cmd){ .nsid = ~0U });
}

int log_status(const struct disk *disk, enum log_kind log)
{
	u8 id = log_facts[log].id;

	if (log == LOG_ZONES)
		return get_log(disk, id, 4096,
			       (struct nvme_admin_cmd){ .nsid = disk->nsid, .cdw14 = 2 << 24 });
	if (log == LOG_SMART || log == LOG_ERROR)
		return log_id_status(disk, id);
	return get_log(disk, id, log == LOG_FDP ? 64 : 512,
		       (struct nvme_admin_cmd){ .cdw11 = (u32)endurance_group(disk) << 16 });
}

struct disk *require_log(enum log_kind log)
{
	for_each_disk(disk, require_scratch_disks())
	{
		if (!log_status(disk, log))
			return disk;
	}
	SKIP(leave_case(), "needs a scratch disk that serves the %s log", log_facts[log].name);
}
