/* SPDX-License-Identifier: GPL-2.0-only */
#include "maps/machine.h"
#include "unwind/frames.h"
#include "unwind/support/route.h"
