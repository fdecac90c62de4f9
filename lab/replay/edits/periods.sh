# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh disable=SC2034
# Bugs in periods, frequencies and throttling.

bug_period_stops_short() {
	divert perf_adjust_period 'delta -= 7' 'delta += 7'
}

bug_throttle_one_per_tick() {
	falsify __perf_event_account_interrupt 'hwc->interrupts >= max_samples_per_tick' 'hwc->interrupts == 1'
}

bug_first_tracepoint_period() {
	file=kernel/trace/trace_event_perf.c
	falsify perf_trace_add 'is_sampling_event(p_event)'
}

bug_period_waits() {
	precede __perf_event_period 'active = ' return
}

bug_clock_frequency_period() {
	skip perf_swevent_init_hrtimer 'last_period = '
}
