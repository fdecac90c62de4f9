# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh disable=SC2034,SC1004
subject="perf/core: Stop the cgroup's clock with a CPU's last cgroup event"
cause="A cgroup's clock on a CPU is stopped when the CPU leaves the cgroup, or when its context's own
time stops. If a CPU-wide event keeps that time running, the last cgroup event clears cpuctx->cgrp
and leaves the clock marked as active. The cgroup's next event then gets all the time since, though
no task of the cgroup has run. Stop the clock before clearing cpuctx->cgrp."

edit() {
	in_function kernel/events/core.c perf_cgroup_event_disable \
		'/cpuctx->cgrp = NULL/s/^/\tupdate_cgrp_time_from_cpuctx(cpuctx, true);\n/'
}
