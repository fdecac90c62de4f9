/* SPDX-License-Identifier: GPL-2.0-only */
#include "counting_tests/timing.h"
#include "harness/cgroup.h"
#include "harness/lib/worker.h"
