// SPDX-License-Identifier: GPL-2.0-only
/* Links if libnvme is a 1.x from 1.3, which added the FDP logs. */
#include <libnvme.h>

int main(void)
{
	struct nvme_get_log_args args = { .lid = NVME_LOG_LID_FDP_STATS };

	return nvme_get_log(&args);
}
