/* SPDX-License-Identifier: GPL-2.0-only */
#include "unwind/support/frames.h"

#define callchain_has_leaf_caller (callchain_missed_frame != 1)
