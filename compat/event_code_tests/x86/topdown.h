/* SPDX-License-Identifier: GPL-2.0-only */
#include "event_code_tests/support/x86/topdown.h"

#define OPENED OPEN_COPY
#define opened_at open_copy_at
