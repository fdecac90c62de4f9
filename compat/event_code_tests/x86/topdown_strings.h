/* SPDX-License-Identifier: GPL-2.0-only */
#include "event_code_tests/support/x86/topdown_strings.h"
#include "event_code_tests/x86/topdown.h"

#define open_as_typed try_as_typed
