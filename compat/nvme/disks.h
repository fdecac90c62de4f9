/* SPDX-License-Identifier: GPL-2.0-only */
#include "nvme/support/disks.h"
#include "nvme/support/io.h"

#define disk_counter start_counter
