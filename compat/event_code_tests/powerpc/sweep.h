/* SPDX-License-Identifier: GPL-2.0-only */
#include "event_code_tests/support/powerpc/sweep.h"
#include "event_code_tests/powerpc/codes.h"
