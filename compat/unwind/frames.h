/* SPDX-License-Identifier: GPL-2.0-only */
#include "unwind/support/frames.h"
