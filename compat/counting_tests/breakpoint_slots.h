/* SPDX-License-Identifier: GPL-2.0-only */
#include "counting_tests/support/breakpoints.h"

#define free_slots probe_free_slots
