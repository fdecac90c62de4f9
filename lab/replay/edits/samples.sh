# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh disable=SC2034
# Bugs in what a sample holds.

bug_unasked_raw_size() {
	precede perf_tp_event 'perf_swevent_event(' 'data.dyn_size += round_up(entry_size + 4, 8)' \
		'is_sampling_event(event) && !(event->attr.sample_type & PERF_SAMPLE_RAW)'
}

bug_shared_tracepoint_sample() {
	add_variable perf_tp_event 'int served = 0'
	divert perf_tp_event 'perf_sample_data_init(' 'data.sample_flags &= PERF_SAMPLE_ID_ALL; data.dyn_size = 0' 'served++'
}

bug_large_tracepoint() {
	file=kernel/trace/trace_event_perf.c
	replace perf_trace_buf_alloc 'size > PERF_MAX_TRACE_SIZE' true 'size > 2048'
}

bug_dead_task_pid() {
	skip perf_event_pid_type 'nr = -1'
}

bug_worker_user_state() {
	for function in perf_sample_regs_user perf_callchain; do
		replace $function 'is_user_task(current)' true 'current->mm && !is_user_task(current)'
	done
	file=kernel/events/callchain.c
	replace get_perf_callchain 'is_user_task(current)' true 'current->mm && !is_user_task(current)'
}

bug_kernel_frame_twice() {
	file=arch/x86/events/core.c
	precede perf_callchain_kernel 'perf_hw_regs(' 'perf_callchain_store(entry, regs->ip)' '!perf_hw_regs(regs)'
}

bug_uprobe_caller_missing() {
	file=arch/x86/events/core.c
	falsify perf_callchain_user 'is_uprobe_at_func_entry(regs)'
}

bug_trampoline_in_callchain() {
	file=kernel/events/callchain.c
	falsify fixup_uretprobe_trampoline_entries '\*cur_ip == tramp_addr'
}
