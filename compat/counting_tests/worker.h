/* SPDX-License-Identifier: GPL-2.0-only */
#include "counting_tests/timing.h"
#include "harness/cgroup.h"
#include "harness/lib/worker.h"

#define worker_start(worker, ...)                                                             \
	(worker_init_and_pin_caller(worker, __VA_ARGS__), worker_open_cgroup_dummies(worker), \
	 worker_spawn(worker))
