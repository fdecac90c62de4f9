/* SPDX-License-Identifier: GPL-2.0-only */
#include "nvme/support/scratch.h"
#include "nvme/disks.h"
