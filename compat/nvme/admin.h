/* SPDX-License-Identifier: GPL-2.0-only */
#include "nvme/support/admin.h"
#include "nvme/disks.h"
#include "nvme/support/scratch.h"
