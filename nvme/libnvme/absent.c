// SPDX-License-Identifier: GPL-2.0-only
/* Takes the place of backend.c in a build without the library. */
#include <errno.h>

#include "nvme/backend.h"

static int cannot_open(unsigned int controller)
{
	return -ENOPKG;
}

static const struct nvme_backend absent = { .open = cannot_open };
const struct nvme_backend *nvme_backend = &absent;
