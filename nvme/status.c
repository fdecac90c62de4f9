// SPDX-License-Identifier: GPL-2.0-only
/* From NVMe statuses to errnos. */
#include <errno.h>

#include "nvme/backend.h"

#define TYPE_AND_CODE 0x7ff /* the rest says whether to retry */

enum status {
	INVALID_OPCODE = 0x001,
	INVALID_FIELD = 0x002,
	OPERATION_DENIED = 0x015,
	FDP_DISABLED = 0x029,
	INVALID_LOG_PAGE = 0x109,
	COMMAND_SET_NOT_SUPPORTED = 0x129,
	COMMAND_SET_NOT_ENABLED = 0x12a,
	ACCESS_DENIED = 0x286,
	HOST_PATH_ERROR = 0x370,
};

int nvme_result_errno(int result)
{
	if (result == -EPERM)
		return -EACCES;
	if (result == -ENXIO)
		return -ENODEV;
	if (result <= 0)
		return result;

	switch (result & TYPE_AND_CODE) {
	case INVALID_OPCODE:
	case INVALID_FIELD:
	case INVALID_LOG_PAGE:
	case COMMAND_SET_NOT_SUPPORTED:
		return -EOPNOTSUPP;
	case FDP_DISABLED:
	case COMMAND_SET_NOT_ENABLED:
		return -ESHUTDOWN;
	case OPERATION_DENIED:
	case ACCESS_DENIED:
		return -EACCES;
	case HOST_PATH_ERROR:
		return -ENODEV;
	default:
		return -EIO;
	}
}
