/* SPDX-License-Identifier: GPL-2.0-only */
#include "harness/lib/test.h"
#include "harness/sources.h"
