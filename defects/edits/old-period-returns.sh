# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh disable=SC2034,SC1004
subject="perf/core: Forget the old period in PERF_EVENT_IOC_PERIOD"
cause="The ioctl clears what is left of the period. The next overflow of a software event refills that
from hw.last_period, which still holds the old period. Set it too."

edit() {
	in_function kernel/events/core.c __perf_event_period '/hw.sample_period = /s/$/\n\t\tevent->hw.last_period = value;/'
}
