/* SPDX-License-Identifier: GPL-2.0-only */
#include "nvme/support/mock.h"
