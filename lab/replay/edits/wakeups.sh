# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh disable=SC2034
# Bugs in wakeups and signals.

bug_poll_rdnorm() {
	file=kernel/events/ring_buffer.c
	replace perf_output_wakeup EPOLLRDNORM 0
}

bug_redirected_wakeup() {
	add_variable ring_buffer_wakeup 'struct perf_event *writer = event->parent ?: event'
	skip ring_buffer_wakeup 'wake_up_all(' 'event != writer'
}

bug_hangup_with_children() {
	replace is_event_hup 'list_empty([^)]*)' true '!list_empty(&event->child_list)'
}

bug_watermark_sigio() {
	file=kernel/events/ring_buffer.c
	skip perf_output_wakeup POLL_IN
}

bug_stale_sig_data() {
	skip perf_event_modify_copy_attr sig_data 'to->sig_data != from->sig_data'
}

bug_blocked_sigtrap() {
	file=kernel/signal.c
	precede send_sig_perf 'send_sig_info(' 'return force_sig_info(&info)' info.si_perf_flags
}

bug_sigtrap_after_exec() {
	falsify perf_sigtrap 'READ_ONCE(event->state) <= PERF_EVENT_STATE_EXIT'
}
