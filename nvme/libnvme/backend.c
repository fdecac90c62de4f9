// SPDX-License-Identifier: GPL-2.0-only
/* The only file that calls libnvme, whose next major version changes every call. */
#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <libnvme.h>
#include <stdio.h>

#include "nvme/backend.h"

#define VERSION_1_3 0x10300 /* the first with namespace descriptors and endurance groups */

static int result_of(int result)
{
	return result < 0 ? -errno : result;
}

static int open_controller(unsigned int controller)
{
	char path[32];

	snprintf(path, sizeof(path), "/dev/nvme%u", controller);
	return result_of(open(path, O_RDONLY | O_CLOEXEC));
}

static int endurance_group_of(int fd, u32 namespace, u32 *id)
{
	struct nvme_id_ns info = {};
	int result = result_of(nvme_identify_ns(fd, namespace, &info));

	*id = le16toh(info.endgid);
	return result;
}

static int namespace_if_zoned(int fd, u32 namespace, u32 *id)
{
	u8 page[NVME_IDENTIFY_DATA_SIZE] __attribute__((aligned(8))) = {};
	int result = result_of(nvme_identify_ns_descs(fd, namespace, (void *)page));

	/* Each descriptor has a type, a length, two reserved bytes and the value. */
	for (size_t at = 0; at + 4 < sizeof(page) && page[at + 1]; at += 4 + page[at + 1]) {
		if (page[at] == NVME_NIDT_CSI && page[at + 4] == NVME_CSI_ZNS)
			*id = namespace;
	}
	return result;
}

static int first_endurance_group(int fd, u32 *id)
{
	struct nvme_id_endurance_group_list list = {};
	int result = result_of(nvme_identify_endurance_group_list(fd, 0, &list));

	*id = list.num ? le16toh(list.identifier[0]) : 0;
	return result;
}

/* Sends only commands that the controller's version makes mandatory, or that it advertises. */
static int discover(int fd, enum log_kind log, u32 *id)
{
	struct nvme_id_ctrl controller = {};
	struct nvme_ns_list active = {};
	int result = result_of(nvme_identify_ctrl(fd, &controller));

	if (result || le32toh(controller.ver) < VERSION_1_3)
		return result;
	result = result_of(nvme_identify_active_ns_list(fd, 0, &active));
	for_each_item(entry, active.ns) {
		if (result || *id || !*entry)
			break;
		result = (log == LOG_ZONES ? namespace_if_zoned :
					     endurance_group_of)(fd, le32toh(*entry), id);
	}
	if (!result && !*id && log != LOG_ZONES &&
	    (le32toh(controller.ctratt) & NVME_CTRL_CTRATT_ENDURANCE_GROUPS))
		result = first_endurance_group(fd, id);
	return result;
}

/* Not libnvme's call for each log: some of those cannot set the retain flag. */
static int get_log(int fd, enum log_kind log, u32 id, void *page)
{
	static const struct {
		enum nvme_cmd_get_log_lid lid;
		u32 size;
	} logs[NR_LOGS] = {
		[LOG_SMART] = { NVME_LOG_LID_SMART, sizeof(struct nvme_smart_log) },
		[LOG_ENDURANCE] = { NVME_LOG_LID_ENDURANCE_GROUP,
				    sizeof(struct nvme_endurance_group_log) },
		[LOG_FDP] = { NVME_LOG_LID_FDP_STATS, sizeof(struct nvme_fdp_stats_log) },
		[LOG_ERROR] = { NVME_LOG_LID_ERROR, sizeof(struct nvme_error_log_page) },
		[LOG_ZONES] = { NVME_LOG_LID_ZNS_CHANGED_ZONES,
				sizeof(struct nvme_zns_changed_zone_log) },
	};
	bool of_group = log == LOG_ENDURANCE || log == LOG_FDP;
	struct nvme_get_log_args args = {
		.args_size = sizeof(args),
		.fd = fd,
		.timeout = NVME_DEFAULT_IOCTL_TIMEOUT,
		.lid = logs[log].lid,
		.log = page,
		.len = logs[log].size,
		.nsid = log == LOG_ZONES ? id :
			of_group	 ? NVME_NSID_NONE :
					   NVME_NSID_ALL,
		.csi = log == LOG_ZONES ? NVME_CSI_ZNS : NVME_CSI_NVM,
		.lsi = of_group ? id : 0,
		.rae = true, /* keeps a pending asynchronous event, and the list of changed zones */
	};

	return result_of(nvme_get_log(&args));
}

_Static_assert(sizeof(struct nvme_zns_changed_zone_log) <= LOG_PAGE_MAX, "the largest log");

static const struct nvme_backend libnvme = { open_controller, discover, get_log };
const struct nvme_backend *nvme_backend = &libnvme;
