# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh disable=SC2034,SC1004
subject="perf/core: Count namespaces and cgroup as side-band flags"
cause="is_sb_event() picks the CPU-wide events that are offered side-band records, and tests neither
attr.namespaces nor attr.cgroup. Test both."

edit() {
	in_function kernel/events/core.c is_sb_event '/attr->ksymbol/s/$/\n\t    attr->namespaces || attr->cgroup ||/'
}
